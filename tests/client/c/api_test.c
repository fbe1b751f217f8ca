// c_api_test FILE
//
// Tests the C API from C99, on the messages that c_capture wrote to FILE. It needs no server and
// no library but ours, so that it also runs on Windows.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"
#include "statecast.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

static void check(bool holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "api_test.c:%d: failed: %s\n", line, condition);
  exit(1);
}

static bool is(const char* text, const char* expected) { return strcmp(text, expected) == 0; }

static bool is_near(double number, double expected) {
  return number > expected - 0.01 && number < expected + 0.01;
}

static bool is_at(statecast_vector vector, double x, double y, double z) {
  return is_near(vector.x, x) && is_near(vector.y, y) && is_near(vector.z, z);
}

// Playing the capture.

static uint8_t capture[1 << 20];
static size_t capture_size;

typedef struct play {
  statecast_session* session;
  size_t place;
  int tick;
  int heard[STATECAST_EVENT_CLOSE + 1];
  /// Sees each event, if it is not null.
  void (*hear)(struct play*, const statecast_event*);
} play;

/// The next record, if it has that letter.
static const uint8_t* take_record(play* p, char letter, size_t* size) {
  const uint8_t* record = capture + p->place;
  CHECK(p->place + 5 <= capture_size);
  if (record[0] != letter) return NULL;
  *size = 0;
  for (int i = 4; i >= 1; --i) *size = *size << 8 | record[i];
  p->place += 5 + *size;
  return record + 5;
}

static play start(void) {
  statecast_values* parameters = statecast_values_create();
  CHECK(statecast_values_set_text(parameters, "name", "Ada"));
  const statecast_options options = {.size = sizeof options, .parameters = parameters};
  const play p = {.session = statecast_create(&options)};
  statecast_values_destroy(parameters);
  statecast_connect(p.session, "first");
  return p;
}

static void act(statecast_session* session, int tick, double now) {
  if (tick == WALK_TICK) {
    CHECK(statecast_set_stick(session, "move", 1, 0));
    CHECK(statecast_set_axis(session, "lean", -0.5));
    CHECK(statecast_set_angle(session, "aim", 45));
    CHECK(statecast_set_point(session, "cursor", 1, 2, 3));
    CHECK(statecast_set_entity(session, "target", statecast_get_game(session)->player));
  } else if (tick == TALK_TICK) {
    statecast_values* values = statecast_values_create();
    CHECK(statecast_values_set_text(values, "text", "Grüezi"));
    CHECK(statecast_values_set_bool(values, "loud", true));
    CHECK(statecast_values_set_number(values, "times", 3));
    CHECK(statecast_values_set_vector(values, "at", 4, 5, 6));
    CHECK(statecast_values_set_text(values, "mood", "cross"));
    CHECK(statecast_set_button(session, "wave", true));
    CHECK(statecast_send(session, "say", values));
    CHECK(statecast_send(session, "sing", NULL));
    statecast_values_destroy(values);
  } else if (tick == CUT_TICK) {
    statecast_lose(session, STATECAST_REASON_CONNECTION_LOST, "cut", now);
  } else if (tick == RESUME_TICK) {
    statecast_connect(session, "second");
  } else if (tick == RELOAD_TICK - 2) {
    CHECK(statecast_send(session, "say", NULL));
  } else if (tick == SPAWN_TICK) {
    statecast_values* values = statecast_values_create();
    CHECK(statecast_values_set_number(values, "times", 9));
    CHECK(statecast_send(session, "say", values));
    statecast_values_destroy(values);
  }
}

/// Plays through the tick `last`, and holds every byte that is sent against the C++ client's.
static void play_to(play* p, int last) {
  for (; p->tick <= last; ++p->tick) {
    const double now = p->tick / (double)TICK_RATE;
    const uint8_t* bytes;
    size_t size;
    while ((bytes = take_record(p, 'D', &size))) statecast_receive(p->session, bytes, size, now);

    statecast_update(p->session, now);
    for (const statecast_event* event; (event = statecast_poll_event(p->session));) {
      ++p->heard[event->type];
      if (p->hear) p->hear(p, event);
    }

    act(p->session, p->tick, now);
    size_t sent_size;
    for (const uint8_t* sent; (sent = statecast_poll_message(p->session, now, &sent_size));) {
      bytes = take_record(p, 'U', &size);
      CHECK(bytes && size == sent_size && memcmp(bytes, sent, size) == 0);
    }
    CHECK(take_record(p, 'T', &size));
  }
}

static const statecast_sample* sample_on_timeline(statecast_session* session,
                                                  statecast_entity entity) {
  return statecast_sample_entity(session, entity, statecast_get_status(session)->time);
}

// The tests.

static void game_comes_with_the_first_frame(void) {
  play p = start();
  CHECK(!statecast_get_game(p.session) && !statecast_sample_player(p.session));
  CHECK(!statecast_set_stick(p.session, "move", 1, 0) && !statecast_send(p.session, "say", NULL));
  play_to(&p, WALK_TICK - 1);

  const statecast_game* game = statecast_get_game(p.session);
  CHECK(is(game->name, "yard") && game->tick_rate == TICK_RATE && game->player != 0);
  CHECK(is_near(game->view_radius, 50) && !game->is_replay);
  CHECK(game->control_count == 6 && is(game->controls[3]->name, "aim"));
  CHECK(game->controls[3]->type == STATECAST_CONTROL_ANGLE);
  CHECK(!statecast_set_axis(p.session, "aim", 1) && !statecast_set_button(p.session, "no", true));

  CHECK(game->message_count == 1 && game->messages[0]->field_count == 5);
  const statecast_field* const* fields = game->messages[0]->fields;
  CHECK(fields[0]->type == STATECAST_TYPE_TEXT && is_near(fields[0]->max, 40));
  CHECK(fields[2]->min < -1e300 && fields[2]->max > 1e300);
  CHECK(fields[4]->choice_count == 2 && is(fields[4]->choices[1], "cross"));

  const statecast_level* level = game->level;
  CHECK(is_near(level->width, 200) && is_near(level->depth, 100) && level->has_ground);
  CHECK(level->triangle_count == 12 && level->colours[11] == 0x857f76);
  CHECK(level->triangles[35] < level->vertex_count);
  CHECK(level->blocker_count == 1 && is_at(level->blockers[0]->position, -5, 0, 5));
  CHECK(is_at(level->blockers[0]->size, 2, 3, 0.5) && is_near(level->blockers[0]->yaw, 90));
  CHECK(level->view == STATECAST_VIEW_NONE && level->pixels_per_metre == 0 &&
        is(level->tile_map, ""));
  CHECK(level->surfaces[11] == STATECAST_SURFACE_SOLID);
  const statecast_sample* gate = sample_on_timeline(p.session, level->blockers[0]->entity);
  const statecast_clip* shut = gate->layers[0]->clips[0];
  CHECK(gate->blocks && is(shut->animation, "shut_left") && shut->mirrored && shut->frame == 1);
  CHECK(game->kind_count == 3 && game->kinds[1]->name == gate->kind &&
        is(game->kinds[0]->sheet, ""));
  CHECK(strstr(game->kinds[1]->sheet, ".json") && game->kinds[1]->clips[0] == shut->name);

  size_t count;
  const statecast_entity* entities = statecast_entities(p.session, &count);
  CHECK(count == 2 && entities[0] == level->blockers[0]->entity && entities[1] == game->player);
  statecast_destroy(p.session);
}

static void sample_shows_a_fade_under_way(void) {
  play p = start();
  play_to(&p, WALK_TICK + 15);
  const double time = statecast_get_status(p.session)->time;
  const statecast_sample* hero =
      sample_on_timeline(p.session, statecast_get_game(p.session)->player);
  CHECK(is(hero->kind, "hero") && hero->position.x > 0.3 && is_near(hero->yaw, 90));
  CHECK(hero->leaf_count == 1 && is(hero->leaves[0]->name, "Going"));
  CHECK(hero->leaves[0]->entered > WALK_TICK);
  CHECK(statecast_find_state(p.session, "Alive") && !statecast_find_state(p.session, "Standing"));

  CHECK(hero->layer_count == 2);
  const statecast_layer* base = hero->layers[0];
  CHECK(is(base->name, "Base") && is(base->state, "Walk") && is(base->path, "Moving/Walk"));
  CHECK(is_near(base->fade, 15) && !base->mask && base->clip_count == 2);
  CHECK(base->clips[0]->name == base->state && is(base->clips[1]->name, "Idle"));
  CHECK(base->clips[0]->animation == base->state && is(base->clips[1]->animation, "Breathe"));
  CHECK(!base->clips[0]->mirrored && base->clips[0]->frame == -1);
  CHECK(is_near(base->clips[0]->weight, (time - base->entered) / base->fade));
  CHECK(is_near(base->clips[0]->time, (time - base->entered) / (double)TICK_RATE));

  const statecast_layer* upper = hero->layers[1];
  CHECK(is_near(upper->weight, 0.5) && !upper->additive && is(upper->clips[0]->name, ""));
  CHECK(upper->mask->part_count == 1 && is(upper->mask->parts[0], "head"));
  CHECK(upper->mask->bone_count == 1 && is(upper->mask->except[0], "spine/neck"));
  statecast_destroy(p.session);
}

static void variables_of_every_type_are_read(void) {
  play p = start();
  statecast_session* s = p.session;
  play_to(&p, CUT_TICK - 1);
  const statecast_entity player = statecast_get_game(s)->player;
  const statecast_sample* hero = sample_on_timeline(s, player);
  CHECK(hero->variable_count >= 10);
  for (size_t i = 0; i < hero->variable_count; ++i) {
    const statecast_value* value = statecast_find_value(s, hero->variables[i]->name);
    CHECK(value->name == hero->variables[i]->name && value->type == hero->variables[i]->type);
  }
  CHECK(is(statecast_find_value(s, "name")->text, "Ada"));
  CHECK(is(statecast_find_value(s, "mood")->text, "cross"));
  CHECK(is_near(statecast_find_value(s, "lean")->number, -0.5));
  CHECK(is_near(statecast_find_value(s, "aim")->number, 45));
  CHECK(is_at(statecast_find_value(s, "cursor")->vector, 1, 2, 3));
  CHECK(statecast_find_value(s, "target")->integer == player);
  CHECK(statecast_find_value(s, "Words")->integer == 3);
  CHECK(statecast_find_value(s, "Walking")->integer == 1);
  CHECK(!statecast_find_value(s, "nothing"));

  CHECK(!sample_on_timeline(s, 12345) && !statecast_find_value(s, "name"));
  CHECK(!statecast_sample_entity(s, player, (double)NAN));
  statecast_destroy(s);
}

static void rows_and_collections_are_read(void) {
  play p = start();
  statecast_session* s = p.session;
  play_to(&p, WALK_TICK);
  const statecast_game* game = statecast_get_game(s);
  CHECK(game->table_count == 1 && is(game->tables[0]->name, "tools"));
  CHECK(game->tables[0]->key_count == 2 && is(game->tables[0]->keys[0], "rake"));
  CHECK(game->tables[0]->column_count == 2 && is(game->tables[0]->columns[1]->name, "weight"));

  const statecast_sample* hero = sample_on_timeline(s, game->player);
  for (size_t i = 0; i < hero->variable_count; ++i)
    CHECK((hero->variables[i]->revision != 0) == is(hero->variables[i]->name, "shed"));
  const statecast_value* row =
      statecast_find_row(s, "tools", statecast_find_value(s, "tool")->text);
  CHECK(is(row->name, "hoe") && row->item_count == 2 && is_near(row->items[1]->number, 3));
  CHECK(!statecast_find_row(s, "tools", "none") && !statecast_find_row(s, NULL, "hoe"));

  const statecast_value* shed = statecast_find_value(s, "shed");
  CHECK(shed->type == STATECAST_TYPE_MAP && shed->item_count == 1 &&
        is(shed->keys[0]->text, "rake"));
  const statecast_value* rakes = shed->items[0];
  CHECK(rakes->type == STATECAST_TYPE_RECORD && rakes->item_count == 2);
  CHECK(is(rakes->items[0]->name, "count") && is_near(rakes->items[0]->number, 4));
  CHECK(rakes->items[1]->type == STATECAST_TYPE_BOOL && rakes->items[1]->integer == 1);
  statecast_destroy(s);
}

static void spawned_entity_has_its_owner(void) {
  play p = start();
  play_to(&p, REVERT_TICK - 1);
  const statecast_entity player = statecast_get_game(p.session)->player;
  CHECK(sample_on_timeline(p.session, player)->owner == 0);
  size_t count;
  const statecast_entity* entities = statecast_entities(p.session, &count);
  const statecast_sample* flag = sample_on_timeline(p.session, entities[count - 1]);
  CHECK(is(flag->kind, "flag") && flag->owner == player);
  statecast_destroy(p.session);
}

static void hear_the_talk(play* p, const statecast_event* event) {
  if (event->type == STATECAST_EVENT_REFUSAL) {
    CHECK(is(event->name, "sing") && !is(event->message, ""));
    return;
  }
  CHECK(event->entity == statecast_get_game(p->session)->player && is(event->kind, "hero"));
  CHECK(event->tick >= TALK_TICK - 10 && is(event->message, ""));
  if (event->type == STATECAST_EVENT_ANIMATOR) {
    CHECK(is(event->layer, "Upper") && (is(event->name, "Waving") || is(event->name, "Nothing")));
  } else if (event->type == STATECAST_EVENT_CLIP) {
    CHECK(is(event->name, "step") && is(event->clip, "Walk") && is_near(event->weight, 1));
  } else if (event->type == STATECAST_EVENT_EMITTED && !is(event->name, "Wave")) {
    const statecast_value* const* values = event->values;
    CHECK(is(event->name, "said") && event->value_count == 4);
    CHECK(is(values[0]->name, "at") && is_at(values[0]->vector, 4, 5, 6));
    CHECK(values[1]->type == STATECAST_TYPE_BOOL && values[1]->integer == 1);
    CHECK(is(values[2]->text, "Grüezi") && is_near(values[3]->number, 3));
  }
}

static void events_come_once_with_their_fields(void) {
  play p = start();
  play_to(&p, TALK_TICK);
  CHECK(p.heard[STATECAST_EVENT_ENTER] == 2 && p.heard[STATECAST_EVENT_STATE] == 3);
  memset(p.heard, 0, sizeof p.heard);
  p.hear = hear_the_talk;
  play_to(&p, CUT_TICK - 1);
  CHECK(p.heard[STATECAST_EVENT_EMITTED] == 2 && p.heard[STATECAST_EVENT_ANIMATOR] == 2);
  CHECK(p.heard[STATECAST_EVENT_CHANGE] == 2 && p.heard[STATECAST_EVENT_REFUSAL] == 1);
  CHECK(p.heard[STATECAST_EVENT_CLIP] >= 1);
  statecast_destroy(p.session);
}

static void player_is_predicted_ahead_of_the_timeline(void) {
  play p = start();
  play_to(&p, WALK_TICK + 2);
  const statecast_entity player = statecast_get_game(p.session)->player;
  CHECK(is_at(sample_on_timeline(p.session, player)->position, 0, 0, 0));
  CHECK(statecast_sample_player(p.session)->position.x > 0);
  CHECK(statecast_find_state(p.session, "Going"));

  const statecast_status* status = statecast_get_status(p.session);
  CHECK(status->is_predicting && status->corrections == 0 && status->round_trip > 0);
  CHECK(status->interpolation_delay > 0 && status->time < status->complete_tick);
  CHECK(!status->is_paused && !status->is_closed && is_near(status->speed, 1));
  statecast_destroy(p.session);
}

static void hear_the_end(play* p, const statecast_event* event) {
  if (event->type == STATECAST_EVENT_GAP) {
    CHECK(event->from <= CUT_TICK + 1 && event->tick > RESUME_TICK);
    CHECK(!event->restarted && !event->reloaded);
  } else if (event->type == STATECAST_EVENT_CLOSE) {
    CHECK(p->tick == LAST_TICK && event->reason == STATECAST_REASON_SHUTDOWN);
  }
}

static void lost_session_resumes_with_a_gap(void) {
  play p = start();
  CHECK(is(statecast_resume_key(p.session), ""));
  play_to(&p, CUT_TICK - 1);
  const statecast_game* game = statecast_get_game(p.session);
  const statecast_name kind = statecast_sample_player(p.session)->kind;
  CHECK(!statecast_is_lost(p.session));

  p.hear = hear_the_end;
  play_to(&p, RESUME_TICK - 1);
  CHECK(statecast_is_lost(p.session) && !is(statecast_resume_key(p.session), ""));
  play_to(&p, RELOAD_TICK - 1);
  CHECK(!statecast_is_lost(p.session) && p.heard[STATECAST_EVENT_GAP] == 1);
  CHECK(p.heard[STATECAST_EVENT_LEAVE] == 2 && p.heard[STATECAST_EVENT_ENTER] == 4);
  CHECK(sample_on_timeline(p.session, game->player)->kind == kind);
  CHECK(statecast_get_game(p.session) == game && game->level->colours[0] == 0x857f76);

  p.hear = NULL;
  play_to(&p, LAST_TICK - 1);
  p.hear = hear_the_end;
  play_to(&p, LAST_TICK);
  CHECK(p.heard[STATECAST_EVENT_CLOSE] == 1 && statecast_get_status(p.session)->is_closed);
  statecast_destroy(p.session);
}

static void hear_the_reload(play* p, const statecast_event* event) {
  if (event->type == STATECAST_EVENT_GAP) {
    CHECK(event->restarted && event->reloaded && event->from == event->tick);
  } else if (event->type == STATECAST_EVENT_EMITTED) {
    CHECK(p->heard[STATECAST_EVENT_GAP] == 0 && is(event->name, "said"));
    CHECK(is(event->kind, "hero") && is(event->values[0]->name, "at"));
  }
}

static void game_follows_reloads_and_old_pointers_last(void) {
  play p = start();
  play_to(&p, RELOAD_TICK - 1);
  const statecast_game* first = statecast_get_game(p.session);
  const statecast_sample* hero = sample_on_timeline(p.session, first->player);
  const statecast_name kind = hero->kind;
  const statecast_name state = hero->leaves[0]->name;
  const statecast_mask* mask = hero->layers[1]->mask;

  // One update has the last event of the old game, and the gap.
  memset(p.heard, 0, sizeof p.heard);
  p.hear = hear_the_reload;
  play_to(&p, RELOAD_TICK);
  CHECK(p.heard[STATECAST_EVENT_EMITTED] == 1 && p.heard[STATECAST_EVENT_GAP] == 1);
  CHECK(hero->kind == kind && statecast_find_state(p.session, "Going"));

  play_to(&p, REVERT_TICK - 1);
  const statecast_game* second = statecast_get_game(p.session);
  CHECK(second != first && second->player == first->player);
  CHECK(is(second->controls[0]->name, "jump") && second->level->colours[0] == 0x102030);
  CHECK(second->controls[1]->name == first->controls[0]->name);
  hero = sample_on_timeline(p.session, second->player);
  CHECK(hero->kind == kind && is(hero->leaves[0]->name, "Running"));
  CHECK(is(hero->layers[1]->mask->except[0], "spine/tail"));
  CHECK(first->control_count == 6 && first->level->colours[0] == 0x857f76);
  CHECK(is(state, "Going") && is(mask->except[0], "spine/neck"));

  play_to(&p, LAST_TICK - 1);
  const statecast_game* third = statecast_get_game(p.session);
  CHECK(p.heard[STATECAST_EVENT_GAP] == 2 && third != second);
  CHECK(third->control_count == 6 && third->level->colours[0] == 0x857f76);
  CHECK(sample_on_timeline(p.session, third->player)->layers[1]->mask == mask);
  CHECK(second->level->colours[0] == 0x102030);
  statecast_destroy(p.session);
}

static void timeline_can_be_put_on_an_exact_time(void) {
  play p = start();
  play_to(&p, WALK_TICK - 1);
  const double time = statecast_get_status(p.session)->complete_tick - 0.25;
  statecast_advance_to(p.session, time);
  statecast_advance_to(p.session, (double)NAN);
  statecast_update(p.session, (double)INFINITY);
  CHECK(is_near(statecast_get_status(p.session)->time, time));
  statecast_destroy(p.session);
}

static statecast_reason reason_for_ending(statecast_session* session) {
  statecast_update(session, 0);
  const statecast_event* event = statecast_poll_event(session);
  CHECK(event && event->type == STATECAST_EVENT_CLOSE);
  const statecast_reason reason = event->reason;
  CHECK(!statecast_poll_event(session));
  statecast_destroy(session);
  return reason;
}

static void endings_have_their_reasons(void) {
  statecast_session* session = statecast_create(NULL);
  statecast_preview(session, (const uint8_t*)"nonsense", 8, 0);
  statecast_receive(session, (const uint8_t*)"nonsense", 8, 0);
  CHECK(reason_for_ending(session) == STATECAST_REASON_BAD_FRAME);

  session = statecast_create(NULL);
  statecast_lose(session, STATECAST_REASON_UNREACHABLE, NULL, 0);
  CHECK(reason_for_ending(session) == STATECAST_REASON_UNREACHABLE);

  session = statecast_create(NULL);
  statecast_close(session, -7, "no such reason");
  CHECK(reason_for_ending(session) == STATECAST_REASON_OTHER);
}

static const statecast_request* expect_request(statecast_session* session, double now,
                                               statecast_request_type type, const char* url) {
  const statecast_request* request = statecast_poll_request(session, now);
  CHECK(request && request->type == type && is(request->url, url));
  return request;
}

static void answer(statecast_session* session, int32_t status, const char* json, double now) {
  statecast_answer(session, status, (const uint8_t*)json, strlen(json), now);
}

static void joining_sends_the_options_and_learns_the_room(void) {
  statecast_values* wanted = statecast_values_create();
  CHECK(statecast_values_set_text(wanted, "weather", "wet"));
  const statecast_options options = {.size = sizeof options,
                                     .room = "*",
                                     .room_parameters = wanted,
                                     .token = "signed",
                                     .connect_timeout = 2};
  statecast_session* s = statecast_create(&options);
  statecast_values_destroy(wanted);
  CHECK(!statecast_poll_request(s, 0));
  statecast_join(s, "ws://door/game/");
  const statecast_request* post =
      expect_request(s, 0, STATECAST_REQUEST_POST, "http://door/game/join");
  CHECK(is_near(post->timeout, 2) && strstr(post->body, "\"room\":\"*\""));
  CHECK(strstr(post->body, "\"token\":\"signed\"") && strstr(post->body, "{\"weather\":\"wet\"}"));
  CHECK(!statecast_poll_request(s, 0) && !statecast_get_room(s));

  answer(s, 200, "{\"ticket\":\"t\",\"room\":\"r7\",\"room_parameters\":{\"w\":\"dry\",\"n\":3}}",
         1);
  expect_request(s, 1, STATECAST_REQUEST_OPEN, "ws://door/game/");
  const statecast_room* room = statecast_get_room(s);
  CHECK(is(room->name, "r7") && room->parameter_count == 2);
  CHECK(is(room->parameters[0]->name, "n") && is_near(room->parameters[0]->number, 3));
  CHECK(room->parameters[1]->type == STATECAST_TYPE_TEXT && is(room->parameters[1]->text, "dry"));

  size_t size;
  CHECK(!statecast_poll_message(s, 1, &size));
  statecast_opened(s);
  CHECK(statecast_poll_message(s, 1, &size));
  statecast_close(s, STATECAST_REASON_LEFT, "");
  expect_request(s, 1, STATECAST_REQUEST_HANG_UP, "");
  CHECK(reason_for_ending(s) == STATECAST_REASON_LEFT);
}

static void joined_session_asks_for_what_it_needs_to_resume(void) {
  statecast_values* parameters = statecast_values_create();
  CHECK(statecast_values_set_text(parameters, "name", "Ada"));
  const statecast_options options = {.size = sizeof options, .parameters = parameters};
  play p = {.session = statecast_create(&options)};
  statecast_session* s = p.session;
  statecast_values_destroy(parameters);
  statecast_join(s, "http://node");
  expect_request(s, 0, STATECAST_REQUEST_POST, "http://node/join");
  answer(s, 200, "{\"ticket\":\"first\",\"room\":\"main\"}", 0);
  expect_request(s, 0, STATECAST_REQUEST_OPEN, "ws://node/");
  statecast_opened(s);
  play_to(&p, CUT_TICK - 1);
  CHECK(!statecast_get_status(s)->is_reconnecting);

  play_to(&p, CUT_TICK);
  const double now = (double)CUT_TICK / (double)TICK_RATE;
  CHECK(statecast_get_status(s)->is_reconnecting);
  expect_request(s, now, STATECAST_REQUEST_DROP, "");
  const statecast_request* post =
      expect_request(s, now, STATECAST_REQUEST_POST, "http://node/join");
  CHECK(!is(statecast_resume_key(s), "") && strstr(post->body, statecast_resume_key(s)));
  answer(s, 410, "{\"reason\":\"expired\"}", now);
  CHECK(statecast_get_status(s)->is_closed && !statecast_get_status(s)->is_reconnecting);
  statecast_destroy(s);
}

static void saved_key_is_sent_and_a_late_request_is_dropped(void) {
  const statecast_options options = {.size = sizeof options, .resume_key = "saved"};
  statecast_session* s = statecast_create(&options);
  statecast_join(s, "http://node");
  const statecast_request* post = expect_request(s, 0, STATECAST_REQUEST_POST, "http://node/join");
  CHECK(strstr(post->body, "\"resume_key\":\"saved\"") && is_near(post->timeout, 5));
  CHECK(!statecast_poll_request(s, 4) && !statecast_poll_request(s, (double)INFINITY));
  expect_request(s, 6, STATECAST_REQUEST_DROP, "");
  CHECK(reason_for_ending(s) == STATECAST_REASON_UNREACHABLE);

  s = statecast_create(NULL);
  statecast_join(s, "node");
  CHECK(!statecast_poll_request(s, 0) && reason_for_ending(s) == STATECAST_REASON_BAD_URL);
}

static void read_rooms(const statecast_rooms* rooms, int32_t status, const char* json) {
  statecast_rooms_read(rooms, status, (const uint8_t*)json, strlen(json));
}

static void list_has_its_rooms_or_else_a_problem(void) {
  const char* two =
      "{\"rooms\":[{\"name\":\"a\",\"players\":1,\"max_players\":4,\"parameters\":{\"on\":true}},"
      "{\"name\":\"b\",\"players\":0,\"max_players\":2}]}";
  const statecast_rooms* list = statecast_rooms_create("wss://door/game/");
  CHECK(is(list->url, "https://door/game/rooms") && is(list->problem, "") && list->room_count == 0);
  read_rooms(list, 200, "<html>");
  CHECK(!is(list->problem, "") && list->reason == STATECAST_REASON_UNREACHABLE);

  read_rooms(list, 200, two);
  CHECK(is(list->problem, "") && list->room_count == 2 && is(list->rooms[1]->name, "b"));
  const statecast_room* first = list->rooms[0];
  CHECK(first->players == 1 && first->max_players == 4 && first->parameter_count == 1);
  CHECK(is(first->parameters[0]->name, "on") && first->parameters[0]->integer == 1);

  statecast_rooms_read(list, 401, NULL, 0);
  CHECK(!is(list->problem, "") && list->reason == STATECAST_REASON_UNAUTHORIZED);
  CHECK(list->room_count == 0);
  statecast_rooms_destroy(list);

  list = statecast_rooms_create("door");
  read_rooms(list, 200, two);
  CHECK(is(list->url, "") && !is(list->problem, "") && list->reason == STATECAST_REASON_BAD_URL);
  statecast_rooms_destroy(list);
}

static size_t hello_size(const statecast_options* options) {
  statecast_session* session = statecast_create(options);
  size_t size;
  CHECK(statecast_poll_message(session, 0, &size));
  statecast_destroy(session);
  return size;
}

static void options_are_read_only_as_far_as_their_size(void) {
  statecast_values* parameters = statecast_values_create();
  CHECK(statecast_values_set_text(parameters, "name", "Ada"));
  statecast_options options = {.parameters = parameters};
  CHECK(!statecast_create(&options));
  options.size = offsetof(statecast_options, parameters);
  CHECK(hello_size(&options) == hello_size(NULL));

  struct {
    statecast_options known;
    double from_the_future;
  } longer = {{.size = sizeof longer, .parameters = parameters}, 1};
  CHECK(hello_size(&longer.known) > hello_size(NULL));
  statecast_values_destroy(parameters);
}

static void pass_nulls(statecast_session* s) {
  statecast_join(s, NULL);
  statecast_answer(s, 200, NULL, 9, 0);
  statecast_opened(s);
  CHECK(!statecast_poll_request(s, 0) && !statecast_get_room(s));
  statecast_connect(s, NULL);
  statecast_receive(s, NULL, 9, 0);
  statecast_preview(s, NULL, 9, 0);
  statecast_update(s, 0);
  statecast_advance_to(s, 0);
  CHECK(!statecast_poll_message(s, 0, NULL) && !statecast_poll_event(s) && !statecast_is_lost(s));
  CHECK(is(statecast_resume_key(s), "") && !statecast_get_game(s) && !statecast_entities(s, NULL));
  CHECK(!statecast_set_button(s, NULL, true) && !statecast_set_axis(s, NULL, 0));
  CHECK(!statecast_set_stick(s, NULL, 0, 0) && !statecast_set_angle(s, NULL, 0));
  CHECK(!statecast_set_point(s, NULL, 0, 0, 0) && !statecast_set_entity(s, NULL, 0));
  CHECK(!statecast_send(s, NULL, NULL));
  CHECK(!statecast_sample_entity(s, 1, 0) && !statecast_sample_player(s));
  CHECK(!statecast_find_state(s, NULL) && !statecast_find_value(s, NULL));
  statecast_lose(s, STATECAST_REASON_OTHER, NULL, 0);
  statecast_close(s, STATECAST_REASON_LEFT, NULL);
  statecast_destroy(s);
}

static void nulls_do_nothing(void) {
  pass_nulls(NULL);
  pass_nulls(statecast_create(NULL));
  CHECK(!statecast_get_status(NULL) && !statecast_rooms_create(NULL));
  statecast_rooms_read(NULL, 200, NULL, 0);
  statecast_rooms_destroy(NULL);
  statecast_values* values = statecast_values_create();
  CHECK(!statecast_values_set_number(NULL, "a", 1) && !statecast_values_set_bool(values, NULL, 1));
  CHECK(!statecast_values_set_text(values, "a", NULL));
  statecast_values_destroy(values);
  statecast_values_destroy(NULL);
}

#define RUN(test) (test(), puts("passed: " #test))

int main(int count, char** arguments) {
  FILE* file = count == 2 ? fopen(arguments[1], "rb") : NULL;
  CHECK(file);
  capture_size = fread(capture, 1, sizeof capture, file);
  fclose(file);

  CHECK(statecast_api_version() == STATECAST_API_VERSION);
  RUN(nulls_do_nothing);
  RUN(options_are_read_only_as_far_as_their_size);
  RUN(endings_have_their_reasons);
  RUN(joining_sends_the_options_and_learns_the_room);
  RUN(joined_session_asks_for_what_it_needs_to_resume);
  RUN(saved_key_is_sent_and_a_late_request_is_dropped);
  RUN(list_has_its_rooms_or_else_a_problem);
  RUN(game_comes_with_the_first_frame);
  RUN(sample_shows_a_fade_under_way);
  RUN(variables_of_every_type_are_read);
  RUN(rows_and_collections_are_read);
  RUN(spawned_entity_has_its_owner);
  RUN(events_come_once_with_their_fields);
  RUN(timeline_can_be_put_on_an_exact_time);
  RUN(player_is_predicted_ahead_of_the_timeline);
  RUN(lost_session_resumes_with_a_gap);
  RUN(game_follows_reloads_and_old_pointers_last);
  return 0;
}
