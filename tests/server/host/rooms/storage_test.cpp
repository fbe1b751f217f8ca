// The order in which a room's files are written, and what the data folder keeps.
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "host/storage/data_limit.h"
#include "host/storage/fault_log.h"
#include "host/storage/open_rooms.h"
#include "host/storage/room_writer.h"
#include "server/host/rooms/receiver.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using net::eventually;
using testing::ElementsAre;

class RoomWriting : public testing::Test {
 protected:
  RoomWriting() { std::signal(SIGXFSZ, SIG_IGN); }
  ~RoomWriting() override { fill_disk(false); }

  static void fill_disk(bool is_full) {
    const rlimit limit{is_full ? 0 : RLIM_INFINITY, RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &limit);
  }

  /// A tick with an event, and then a keyframe.
  void submit_tick() {
    const RecordingSink sink = writer->sink(UINT64_MAX);
    writer->add_events({}, "{}\n");
    sink.write({'t'});
    sink.write_later([this] {
      events_before_keyframe = webhook.waiting() + webhook.delivered();
      return std::vector<StoredBytes>{{'k'}};
    });
    writer->submit();
  }

  Scratch folder;
  Receiver receiver;
  rooms::Webhook webhook{{.url = receiver.url()}, {folder.path(), "dice"}};
  std::atomic<bool> is_owned = true;
  std::atomic<std::size_t> events_before_keyframe = 0;
  rooms::Disk disk{.retry_after = 1ms};
  std::shared_ptr<rooms::RoomWriter> writer = std::make_shared<rooms::RoomWriter>(
      disk, rooms::RoomSpec{"red", "1"}, std::make_unique<RecordingFiles>(folder.path("a.screc")),
      &webhook, [this] { return is_owned.load(); });
};

TEST_F(RoomWriting, AFullDiskHoldsBackEventsUntilTheirTickIsWrittenAndThenNothingIsLost) {
  fill_disk(true);
  submit_tick();
  const bool has_retried = eventually([&] { return disk.failures > 2; });
  fill_disk(false);
  ASSERT_TRUE(has_retried);
  EXPECT_EQ(writer->finish(false), "");
  EXPECT_EQ(folder.read("a.screc"), "tk");
  EXPECT_GE(events_before_keyframe, 1);
  webhook.finish(net::patience);
  EXPECT_EQ(receiver.events().size(), 1);
  EXPECT_EQ(disk.waiting_bytes, 0);
}

TEST_F(RoomWriting, OnAFullDiskAnEventIsNotPostedIfItsRoomWillBeResumedWithoutIt) {
  fill_disk(true);
  submit_tick();
  const std::string failure = writer->finish(false);
  fill_disk(false);
  EXPECT_THAT(failure, testing::HasSubstr("File too large"));
  webhook.finish(net::patience);
  EXPECT_THAT(receiver.posts(), testing::IsEmpty());
}

TEST_F(RoomWriting, OnAFullDiskTheEventsOfARoomThatEndsArePostedAllTheSame) {
  fill_disk(true);
  submit_tick();
  writer->finish(true);
  fill_disk(false);
  webhook.finish(net::patience);
  EXPECT_EQ(receiver.events().size(), 1);
}

TEST_F(RoomWriting, ANodeThatMayHaveLostTheRoomWritesItsTicksButNeitherItsEventsNorALaterKeyframe) {
  is_owned = false;
  submit_tick();
  writer->finish(false);
  webhook.finish(net::patience);
  EXPECT_EQ(folder.read("a.screc"), "t");
  EXPECT_THAT(receiver.posts(), testing::IsEmpty());
}

TEST(OpenRooms, ALaterReleaseReadsTheFirstFormat) {
  const Scratch folder;
  folder.write(
      "state/dice/rooms/0123456789abcdef.red.9f3c.json",
      R"({"name":"red","id":"9f3c","seed":7,"parameters":{"pace":5},"recording":"rooms/a.screc","url":"http://a","more":1})");
  const std::vector<rooms::OpenRoom> taken =
      rooms::OpenRooms{{folder.path(), "dice"}}.take_abandoned("");
  ASSERT_EQ(taken.size(), 1);
  EXPECT_EQ(taken[0].spec.seed, 7);
  EXPECT_EQ(taken[0].spec.parameters, (NamedArguments{{"pace", 5.0}}));
  EXPECT_EQ(taken[0].recording, folder.path("rooms/a.screc"));
}

TEST(OpenRooms, EachOfTwoCrashedServersGetsItsOwnRoomsBack) {
  const Scratch folder;
  const rooms::DataFolder data{folder.path(), "dice"};
  for (const char* url : {"a", "b"}) rooms::OpenRooms{data}.add({{"main", url}, "x.screc", url});
  rooms::OpenRooms{data}.add({{"cellar", "c"}, "x.screc", "b"});
  rooms::OpenRooms first{data};
  rooms::OpenRooms second{data};
  const auto with_url = [](const char* url) { return testing::Field(&rooms::OpenRoom::url, url); };
  EXPECT_THAT(first.take_abandoned("a"), ElementsAre(with_url("a")));
  EXPECT_THAT(second.take_abandoned("b"), ElementsAre(with_url("b"), with_url("b")));
}

TEST(FaultLog, ARoomIsGivenUpOnlyIfItStallsThreeTimesOnATickThatItNeverPassed) {
  const Scratch folder;
  const rooms::FaultLog faults{folder.path()};
  const rooms::RoomSpec room{"red", "1"};
  for (const std::uint32_t tick : {4, 5, 5}) faults.note_stall(room, {tick});
  EXPECT_NO_THROW(faults.require_progress(room, {3}));
  faults.note_stall(room, {5});
  EXPECT_THROW(faults.require_progress(room, {4}), std::runtime_error);
  EXPECT_NO_THROW(faults.require_progress(room, {5}));
}

TEST(FaultLog, ResumesThatSucceedNeverAddUp) {
  const Scratch folder;
  const rooms::FaultLog faults{folder.path()};
  const rooms::RoomSpec room{"red", "1"};
  faults.note_stall(room, {5});
  for (int i = 0; i < 5; ++i) const rooms::FaultLog::Resuming resuming{faults, room};
  EXPECT_EQ(folder.read("1"), "stall 5\n");
  for (int i = 0; i < 3; ++i) faults.note_stall(room, Tick::never());
  EXPECT_THROW((rooms::FaultLog::Resuming{faults, room}), std::runtime_error);
}

TEST(DataLimit, ItDeletesTheOldestAndSparesWhatIsNeededOrNotItsOwn) {
  const Scratch folder;
  const rooms::DataFolder data{folder.path(), "dice"};
  const std::string date = "-20260101-120000";
  const std::vector<std::string> names{
      "cluster-a/red/5.screc",       "cluster-a/red/7.screc",        "cluster-a/red/9.screc",
      "cluster-b/red/1.screc",       "dice" + date + ".screc",       "dice" + date + ".2.screc",
      "dice" + date + ".3.screc",    "tests/dice" + date + ".screc", "rooms/old" + date + ".screc",
      "rooms/new" + date + ".screc", "my-copy" + date + ".screc",    "dice" + date + "-bug.screc",
      "dice" + date + "-2.screc",    "dice" + date + "-3.screc"};
  auto time = std::filesystem::file_time_type::clock::now() - 1h;
  for (const std::string& name : names) {
    folder.write(name, std::string(1000, 'x'));
    std::filesystem::last_write_time(folder.path(name), time += 1s);
  }
  rooms::OpenRooms{data}.add({{"main", "1"}, folder.path(names[4]), "", folder.path(names[12])});
  const auto deleted_for = [&](std::uint64_t limit) {
    rooms::prune_recordings(data, {limit, folder.path(names[13]), [&] {
                                     return rooms::ClusterRecordings{
                                         folder.path("cluster-a"),
                                         {{folder.path(names[2]), folder.path(names[1])}}};
                                   }});
    std::vector<std::string> gone = names;
    std::erase_if(
        gone, [&](const std::string& name) { return std::filesystem::exists(folder.path(name)); });
    return gone;
  };
  EXPECT_THAT(deleted_for(11'500), ElementsAre(names[0], names[4], names[8]));
  const File being_written = open_locked(folder.path(names[9]));
  EXPECT_THAT(deleted_for(0), ElementsAre(names[0], names[4], names[8]));
}

}  // namespace
}  // namespace statecast::test
