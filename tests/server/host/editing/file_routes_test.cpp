// The routes under /admin/files, on a real server.
#include "server/host/rooms/server_harness.h"

namespace statecast::test {
namespace {

class FileRoutesServed : public ServerHarness {
 protected:
  static Json text_of_file(const Served& server, const std::string& path) {
    return ask(server, "GET /admin/files/text?path=" + path).json();
  }
  static std::string body_with(const Json& file) {
    return Json{{"files", Json::array({file})}}.dump();
  }
};

TEST_F(FileRoutesServed, WithoutTheTokenNothingIsReadOrWritten) {
  const Served& server = serve("log", "--watch");
  Json file = text_of_file(server, "table.yaml");
  file["text"] = "behaviour: other";
  for (const char* token : {"", "Authorization: Bearer not-the-admin-of-these-tests\r\n"}) {
    for (const char* line : {"GET /admin/files", "GET /admin/files/text?path=table.yaml",
                             "GET /admin/files/schema", "GET /admin/files/names?kind=player",
                             "POST /admin/files/check", "POST /admin/files/write"}) {
      const Answer answer{net::ask(server.url, line, body_with(file), token)};
      EXPECT_EQ(answer.status, 401) << line;
      EXPECT_THAT(answer.body, testing::Not(testing::HasSubstr("yaml"))) << line;
    }
  }
  EXPECT_EQ(place.read("dice/table.yaml"), dice().at("table.yaml"));
}

TEST_F(FileRoutesServed, AnEncodedPathOutsideTheGameIsNotFound) {
  place.write("secret.yaml", "behaviour: secret");
  const Served& server = serve("log", "--watch");
  for (const char* path : {"../secret.yaml", "%2e%2e%2fsecret.yaml", "..%5csecret.yaml"})
    EXPECT_EQ(ask(server, fmt::format("GET /admin/files/text?path={}", path)).status, 404) << path;
}

TEST_F(FileRoutesServed, OnlyAnAdminMaySendALargeBodyAndABadOneIsRefused) {
  const Served& server = serve("log", "--watch");
  Json file = text_of_file(server, "table.yaml");
  file["text"] = dice().at("table.yaml") + "#" + std::string(2 * limits::request_body_bytes, 'x');
  EXPECT_EQ(Answer{net::ask(server.url, "POST /admin/files/check", body_with(file))}.status, 413);
  EXPECT_EQ(ask(server, "POST /admin/files/write", body_with(file)).status, 200);
  EXPECT_EQ(ask(server, "POST /admin/files/write", body_with(file)).status, 409);

  file["text"] = std::string(limits::file_bytes + 1, 'x');
  EXPECT_EQ(ask(server, "POST /admin/files/check", body_with(file)).status, 413);
  for (const std::string& body : std::vector<std::string>{
           "{}", R"({"files": [1]})", R"({"files": [{"path": "table.yaml", "text": "a"}]})",
           R"({"files": [], "renames": [{"place": {"file": "a", "line": -1}}]})",
           R"({"files": )" + std::string(100'000, '[')}) {
    EXPECT_EQ(ask(server, "POST /admin/files/write", body).status, 400) << body.substr(0, 80);
  }
}

TEST_F(FileRoutesServed, ProblemsAndTheSchemaAreThoseOfTheCommands) {
  place.write("dice/table.yaml", dice().at("table.yaml") + "states: { A: , B: }\n");
  const Served& server = serve("log", "");
  const Json listing = ask(server, "GET /admin/files").json();
  const nlohmann::json warnings = place.run("check dice --json").json()["warnings"];
  ASSERT_FALSE(warnings.empty());
  ASSERT_EQ(listing["problems"].size(), warnings.size());
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    nlohmann::json problem = listing["problems"][i];
    problem["file"] = "dice/" + problem["file"].get<std::string>();
    problem.erase("severity");
    problem.erase("within");
    EXPECT_EQ(problem, warnings[i]);
  }
  EXPECT_THAT(listing["read_only"].get<std::string>(), testing::HasSubstr("--watch"));
  EXPECT_EQ(nlohmann::json::parse(ask(server, "GET /admin/files/schema").body),
            place.run("schema").json());
}

TEST_F(FileRoutesServed, APausedRoomWithParametersFollowsTwoRenamesAndItsRecordingReplays) {
  const auto table = [](const std::string& name) {
    return fmt::format("behaviour: table\nstates:\n  Open:\n  {}:\n", name);
  };
  place.write("dice/table.yaml", table("Shut") + "initial: Shut\n");
  Served& server = serve("log", "--watch --data data");
  join(server, {.room = "wild", .room_parameters = {{"mode", "wild"}}});
  ASSERT_EQ(ask(server, "POST /admin/rooms/wild/pause").status, 200);

  const Json key{{"file", "table.yaml"}, {"line", 4}, {"column", 3}};
  for (const std::string name : {"Closed", "Locked"}) {
    Json file = text_of_file(server, "table.yaml");
    file["text"] = table(name);
    const Json body{{"files", Json::array({file})},
                    {"renames", Json::array({{{"place", key}, {"new_place", key}}})}};
    ASSERT_EQ(ask(server, "POST /admin/files/write", body.dump()).status, 200);
    ASSERT_TRUE(until([&] {
      return ask(server, "GET /admin/rooms/main/kinds/room").body.find(name) != std::string::npos;
    }));
  }
  ask(server, "POST /admin/rooms/wild/resume");
  EXPECT_TRUE(until([&] {
    return ask(server, "GET /admin/rooms/wild/entities/1").json()["leaves"] ==
           Json::array({"Locked"});
  }));
  stop(server);
  EXPECT_EQ(verified_recordings("data").size(), 2);
}

}  // namespace
}  // namespace statecast::test
