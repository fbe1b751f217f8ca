// Succeeds if the C library has a first message to send.
#include <statecast.h>

int main(void) {
  statecast_session* session = statecast_create(NULL);
  statecast_connect(session, "ticket");
  size_t size = 0;
  statecast_poll_message(session, 0, &size);
  statecast_destroy(session);
  return size > 0 ? 0 : 1;
}
