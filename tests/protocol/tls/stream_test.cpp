// Writes that the kernel takes only a part of.
#include "tls/stream.h"

#include <gtest/gtest.h>

#include <boost/asio/read.hpp>
#include <cstdint>
#include <vector>

namespace statecast::test {
namespace {

/// A stream that has been given more than its socket's buffers hold.
class FullStream : public testing::Test {
 protected:
  void SetUp() override {
    constexpr int kernel_bytes = 64 << 10;
    boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, stream::Executor> acceptor{
        io.get_executor(), {boost::asio::ip::address_v4::loopback(), 0}};
    acceptor.set_option(stream::Socket::receive_buffer_size{kernel_bytes});
    writer.next_layer().connect(acceptor.local_endpoint());
    writer.next_layer().set_option(stream::Socket::send_buffer_size{kernel_bytes});
    acceptor.accept(reader);
    for (int i = 0; i < 16 * kernel_bytes; ++i) sent.push_back(static_cast<std::uint8_t>(i % 251));
    ASSERT_TRUE(writer.try_write(sent));
  }

  void start_reading() {
    received.resize(sent.size());
    boost::asio::async_read(reader, boost::asio::buffer(received),
                            [](boost::system::error_code error, std::size_t) {
                              EXPECT_FALSE(error) << error.message();
                            });
  }

  boost::asio::io_context io{1};
  stream::Stream writer{stream::Socket{io.get_executor()}};
  stream::Socket reader{io.get_executor()};
  const std::vector<std::uint8_t> more{1, 2, 3};
  std::vector<std::uint8_t> sent;
  std::vector<std::uint8_t> received;
};

TEST_F(FullStream, TheRestGoesBeforeTheNextWrite) {
  EXPECT_FALSE(writer.try_write(more));
  std::size_t written = 0;
  writer.async_write_some(boost::asio::buffer(more),
                          [&](boost::system::error_code, std::size_t size) { written = size; });
  sent.insert(sent.end(), more.begin(), more.end());
  start_reading();
  while (io.run_one() > 0) {
    writer.write_leftover();  // It must not repeat what the pending write has taken on.
  }
  EXPECT_EQ(written, more.size());
  EXPECT_TRUE(received == sent);
}

TEST_F(FullStream, TheRestCanGoWithNoFurtherWrite) {
  start_reading();
  while (!io.stopped()) {
    writer.write_leftover();
    io.poll();
  }
  EXPECT_TRUE(received == sent);
  EXPECT_TRUE(writer.try_write(more));
}

}  // namespace
}  // namespace statecast::test
