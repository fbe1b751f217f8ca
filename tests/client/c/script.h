// When things happen in the play that capture.cpp writes down and api_test.c repeats.
#pragma once

enum {
  TICK_RATE = 30,
  WALK_TICK = 30,
  TALK_TICK = 60,
  CUT_TICK = 90,
  RESUME_TICK = 100,
  RELOAD_TICK = 130,
  SPAWN_TICK = 135,
  REVERT_TICK = 150,
  LAST_TICK = 170
};
