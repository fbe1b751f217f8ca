// The client's core for any engine or language, in C99. It has no socket, clock or thread: bytes
// and time go in; bytes, events and samples come out. docs/c.md is the manual.
//
// - Every pointer may be null. The call then does nothing, and gives false, zero or null.
// - Text is UTF-8 and ends with a zero. The library gives "" for none, never null.
// - A `statecast_name` lasts as long as its session, in which equal names are equal pointers.
// - The library owns the structs that it gives, and lists them by pointer, so that later versions
//   can add fields at their ends. They may also add constants: skip those that you do not know.
// - Use a session on one thread at a time. Sessions share nothing.
// - `now` is in seconds, on any clock that never goes back. Game time is in ticks.
#ifndef STATECAST_H
#define STATECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(STATECAST_EXPORTS)
#define STATECAST_API __declspec(dllexport)
#else
#define STATECAST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using): this is C.

/// Rises whenever something is added. A library serves every header up to its own version.
#define STATECAST_API_VERSION 5
STATECAST_API uint32_t statecast_api_version(void);

typedef const char* statecast_name;
/// Zero is nobody.
typedef uint32_t statecast_entity;

/// Metres in right-handed axes, with Y up. This struct alone never grows.
typedef struct statecast_vector {
  double x, y, z;
} statecast_vector;

// Values that go in: join parameters, and the fields of a message.

typedef struct statecast_values statecast_values;

STATECAST_API statecast_values* statecast_values_create(void);
STATECAST_API void statecast_values_destroy(statecast_values* values);
/// A number also gives an int or an entity.
STATECAST_API bool statecast_values_set_number(statecast_values* values, const char* name,
                                               double number);
STATECAST_API bool statecast_values_set_bool(statecast_values* values, const char* name, bool flag);
/// Text also gives the choice of an enum, or the key of a row.
STATECAST_API bool statecast_values_set_text(statecast_values* values, const char* name,
                                             const char* text);
STATECAST_API bool statecast_values_set_vector(statecast_values* values, const char* name, double x,
                                               double y, double z);

// Values that come out: variables, and the fields of an event.

typedef int32_t statecast_type;
enum {
  STATECAST_TYPE_FLOAT,
  STATECAST_TYPE_INT,
  STATECAST_TYPE_BOOL,
  STATECAST_TYPE_TRIGGER,
  STATECAST_TYPE_ENUM,
  STATECAST_TYPE_VECTOR,
  STATECAST_TYPE_ENTITY,
  STATECAST_TYPE_TEXT,
  STATECAST_TYPE_ROW,
  STATECAST_TYPE_RECORD,
  STATECAST_TYPE_LIST,
  STATECAST_TYPE_MAP
};

typedef struct statecast_value {
  statecast_name name;
  /// Anywhere but as a variable, an int or an entity comes as a float, and an enum or a row as
  /// text.
  statecast_type type;
  double number;     ///< A float. Also the nearest to `integer`.
  int64_t integer;   ///< An int or an entity; 0 or 1 for a bool or a trigger.
  const char* text;  ///< Text, or the `statecast_name` of an enum's choice or of a row's key.
  statecast_vector vector;
  /// A list's elements, a map's values, or a record's fields. Only the last have names.
  const struct statecast_value* const* items;
  const struct statecast_value* const* keys;  ///< Of a map, one for each item.
  size_t item_count;
} statecast_value;

// A session: one player, in one room at a time.

typedef struct statecast_session statecast_session;

/// Zero is the default of every field but `size`.
typedef struct statecast_options {
  size_t size;                         ///< `sizeof(statecast_options)`
  const statecast_values* parameters;  ///< The game's join parameters, which are copied.
  double interpolation_delay;          ///< Ticks. By default it adapts to the network.
  double silence_timeout;              ///< Seconds; 15 by default.
  bool input_on_every_tick;
  bool no_prediction;
  bool no_resuming;
  /// The `statecast_resume_key` of an earlier session in `room`, to take up its player. If that
  /// player has left, `statecast_join` joins as a new one.
  const char* resume_key;
  // The rest are for `statecast_join`.
  const char* room;  ///< A name, or "*" for any room with a free seat; "main" by default.
  const statecast_values* room_parameters;  ///< For a room that is opened or matched.
  const char* token;                        ///< For a server that has a secret.
  double connect_timeout;                   ///< Seconds for each request; 5 by default.
  /// The `statecast_guest` of an earlier session with the same server or cluster.
  const char* guest;
} statecast_options;

/// Null options are the defaults. Gives null if `size` is not set, or there is no memory.
STATECAST_API statecast_session* statecast_create(const statecast_options* options);
STATECAST_API void statecast_destroy(statecast_session* session);

typedef int32_t statecast_reason;
enum {
  // The server said goodbye. The values are those on the wire.
  STATECAST_REASON_SHUTDOWN,
  STATECAST_REASON_VERSION_MISMATCH,
  STATECAST_REASON_MALFORMED,
  STATECAST_REASON_TOO_LARGE,
  STATECAST_REASON_TOO_FAST,
  STATECAST_REASON_TOO_SLOW,
  STATECAST_REASON_SILENT,
  STATECAST_REASON_FULL,
  STATECAST_REASON_BAD_PARAMETERS,
  STATECAST_REASON_UNAUTHORIZED,
  STATECAST_REASON_EXPIRED,
  STATECAST_REASON_REPLACED,
  STATECAST_REASON_MOVED,
  STATECAST_REASON_ROOM_CLOSED,
  STATECAST_REASON_TRAVEL,
  STATECAST_REASON_UNAVAILABLE,

  // The client ended it.
  STATECAST_REASON_OTHER = 100,  ///< Or the server did, for a reason that is new to this library.
  STATECAST_REASON_LEFT,
  STATECAST_REASON_BAD_URL,
  STATECAST_REASON_UNREACHABLE,
  STATECAST_REASON_CONNECTION_LOST,
  STATECAST_REASON_SERVER_SILENT,
  STATECAST_REASON_BAD_FRAME
};

// Joining. The session decides about tickets, redirects, retries and resuming, and asks you to
// perform its requests. Report a request that fails to `statecast_lose`.

typedef int32_t statecast_request_type;
enum {
  /// POST `body` to `url`, and call `statecast_answer`. Follow no HTTP redirect.
  STATECAST_REQUEST_POST,
  STATECAST_REQUEST_OPEN,    ///< Open a WebSocket to `url`, and call `statecast_opened`.
  STATECAST_REQUEST_DROP,    ///< Abandon the request or the connection, with no close frame.
  STATECAST_REQUEST_HANG_UP  ///< Send the remaining messages, and then a normal close frame.
};

typedef struct statecast_request {
  statecast_request_type type;
  const char* url;
  const char* body;
  double timeout;  ///< Seconds, after which the session asks for a drop.
} statecast_request;

/// Starts to join the server at a URL such as "http://127.0.0.1:7777". Call it once, at most.
STATECAST_API void statecast_join(statecast_session* session, const char* url);
/// The next request, which lasts until the next call; null once there are no more.
STATECAST_API const statecast_request* statecast_poll_request(statecast_session* session,
                                                              double now);
STATECAST_API void statecast_answer(statecast_session* session, int32_t status, const uint8_t* body,
                                    size_t size, double now);
STATECAST_API void statecast_opened(statecast_session* session);

typedef struct statecast_room {
  const char* name;
  /// In the order of their names, which last only as long as this struct. An int comes as a float,
  /// and an enum as text.
  const statecast_value* const* parameters;
  size_t parameter_count;
  int32_t players;  ///< These two are set only in a list of rooms.
  int32_t max_players;
} statecast_room;

/// The session's room, which lasts until the next call. Null until the server has given a ticket.
STATECAST_API const statecast_room* statecast_get_room(statecast_session* session);

// The list of a server's rooms.

typedef struct statecast_rooms {
  const char* url;  ///< GET this, and pass the response to `statecast_rooms_read`.
  const statecast_room* const* rooms;
  size_t room_count;
  const char* problem;      ///< Empty unless the URL or the response is bad. Safe to print.
  statecast_reason reason;  ///< Of the problem, if there is one.
} statecast_rooms;

/// Takes a URL that a session could join. Gives null if there is no memory.
STATECAST_API const statecast_rooms* statecast_rooms_create(const char* url);
/// Replaces the rooms of any earlier response.
STATECAST_API void statecast_rooms_read(const statecast_rooms* rooms, int32_t status,
                                        const uint8_t* body, size_t size);
STATECAST_API void statecast_rooms_destroy(const statecast_rooms* rooms);

// The transport's side. Those who join need neither `statecast_connect` nor `statecast_is_lost`.

/// Starts on a connection that has just opened, with a ticket from `POST /join`. Null is no ticket.
STATECAST_API void statecast_connect(statecast_session* session, const char* ticket);
/// Takes one whole message from the server, at any alignment.
STATECAST_API void statecast_receive(statecast_session* session, const uint8_t* bytes, size_t size,
                                     double now);
/// Applies the movements of a message that arrived out of order. Receive it in order as well.
STATECAST_API void statecast_preview(statecast_session* session, const uint8_t* bytes, size_t size,
                                     double now);
/// The next message for the server, which lasts until the next call; null once there are no more.
STATECAST_API const uint8_t* statecast_poll_message(statecast_session* session, double now,
                                                    size_t* size);
/// The connection has failed, or could not be made. That ends the session, unless it can resume.
STATECAST_API void statecast_lose(statecast_session* session, statecast_reason reason,
                                  const char* message, double now);
/// Whether it is waiting to resume: drop the connection, get a ticket for the key, and connect.
STATECAST_API bool statecast_is_lost(const statecast_session* session);
/// A secret, which lasts until the next call. Empty if the session cannot resume.
STATECAST_API const char* statecast_resume_key(statecast_session* session);
/// The secret under which a server that takes no tokens saves this player, or else empty. It may
/// change with the first frame, and lasts until the next call. Give it to no other server.
STATECAST_API const char* statecast_guest(statecast_session* session);
/// Ends the session. Only the first reason is kept, and the next update reports it.
STATECAST_API void statecast_close(statecast_session* session, statecast_reason reason,
                                   const char* message);

// The timeline, and what happens on it.

/// Moves the timeline to the server's estimated tick less the delay. The events that it passes
/// replace those of the last move, so poll them all each time. Those before a `restarted` gap are
/// of a timeline that has ended, which can no longer be sampled.
STATECAST_API void statecast_update(statecast_session* session, double now);
/// The same, to exactly `time`, for those who keep time themselves. A call that restarts the
/// timeline stops on its first tick.
STATECAST_API void statecast_advance_to(statecast_session* session, double time);

typedef int32_t statecast_event_type;
enum {
  STATECAST_EVENT_ENTER,     ///< An entity came into view.
  STATECAST_EVENT_STATE,     ///< Its behaviour entered the state `name`; see `leaf`.
  STATECAST_EVENT_ANIMATOR,  ///< Its `layer` entered the state `name`.
  STATECAST_EVENT_CHANGE,    ///< Its variable `name` changed. Sample `tick` for the value.
  STATECAST_EVENT_EMITTED,   ///< It fired the trigger `name`, or emitted that event with `values`.
  STATECAST_EVENT_CLIP,      ///< A `clip` of its `layer` passed the event `name`; see `weight`.
  STATECAST_EVENT_LEAVE,     ///< It left the view.
  STATECAST_EVENT_REFUSAL,   ///< The message `name` was refused, as `message` explains.
  STATECAST_EVENT_GAP,       ///< The ticks from `from` up to `tick` were missed; see `restarted`.
  STATECAST_EVENT_CLOSE      ///< The last of all: see `reason` and `message`.
};

typedef struct statecast_event {
  statecast_event_type type;
  statecast_entity entity;
  uint32_t tick;
  uint32_t from;
  statecast_name kind;
  const char* name;  ///< A `statecast_name`, but for a refusal's.
  statecast_name layer;
  statecast_name clip;
  const char* message;                   ///< For people; safe to print.
  const statecast_value* const* values;  ///< In the order of their names.
  size_t value_count;
  double weight;
  statecast_reason reason;
  bool leaf;
  /// The timeline has started again on `tick`, which may be before `from`: the game was reloaded,
  /// the server carried on after a crash, a replay has sought, or the player has travelled.
  bool restarted;
  bool reloaded;  ///< Also, `statecast_get_game` gives another version of the game.
  /// The refused message was sent and never confirmed, so the server may have acted on it.
  bool may_have_arrived;
  /// The player has arrived in another room, whose entities, player and level are its own.
  bool travelled;
} statecast_event;

/// The next event, which lasts until the next call or move; null once there are no more.
STATECAST_API const statecast_event* statecast_poll_event(statecast_session* session);

typedef struct statecast_status {
  double time;                 ///< The timeline. It goes back only with a `restarted` gap.
  double round_trip;           ///< Seconds. Zero until the first frame.
  double interpolation_delay;  ///< Ticks.
  uint64_t corrections;        ///< Times that the server moved the player off its prediction.
  uint32_t complete_tick;      ///< Every change through this tick has arrived.
  bool is_predicting;
  bool is_paused;
  bool is_closed;
  double speed;          ///< Seconds of the game in one real second: 1, except in a replay.
  bool is_reconnecting;  ///< From when the connection is lost until the game goes on, or ends.
  bool is_travelling;    ///< From when the player leaves for another room until it arrives.
} statecast_status;

/// Lasts until the next call.
STATECAST_API const statecast_status* statecast_get_status(statecast_session* session);

// The game.

typedef int32_t statecast_control_type;
enum {
  STATECAST_CONTROL_BUTTON,
  STATECAST_CONTROL_AXIS,
  STATECAST_CONTROL_STICK,
  STATECAST_CONTROL_ANGLE,
  STATECAST_CONTROL_POINT,
  STATECAST_CONTROL_ENTITY
};

typedef struct statecast_control {
  statecast_name name;
  statecast_control_type type;
} statecast_control;

typedef struct statecast_field {
  statecast_name name;
  statecast_type type;
  double min, max;  ///< Infinite if there is no bound. Of text, `max` is in characters.
  const statecast_name* choices;
  size_t choice_count;
  statecast_name table;  ///< Of a row.
} statecast_field;

/// A table of constants, with only the columns that clients may see.
typedef struct statecast_table {
  statecast_name name;
  const statecast_name* keys;  ///< Of its rows, in the order of its file.
  size_t key_count;
  const statecast_field* const* columns;
  size_t column_count;
} statecast_table;

/// A message that the game lets a client send.
typedef struct statecast_message {
  statecast_name name;
  const statecast_field* const* fields;
  size_t field_count;
} statecast_message;

/// A box that is solid while its entity's sample `blocks`.
typedef struct statecast_blocker {
  statecast_entity entity;
  uint32_t colour;            ///< 0xRRGGBB.
  statecast_vector position;  ///< The middle of its underside.
  statecast_vector size;
  double yaw;
} statecast_blocker;

/// How a 2D level is seen. From the top, a pixel is (X, Z); from the side, it is (X, -Y).
typedef int32_t statecast_view;
enum { STATECAST_VIEW_NONE, STATECAST_VIEW_TOP, STATECAST_VIEW_SIDE };

/// What a triangle stops: everything; bodies but not rays; or only bodies that come down on it.
typedef uint8_t statecast_surface;
enum { STATECAST_SURFACE_SOLID, STATECAST_SURFACE_SEE_THROUGH, STATECAST_SURFACE_ONE_WAY };

typedef struct statecast_level {
  double width, depth;    ///< Along X and along Z, round `centre`.
  const float* vertices;  ///< X, Y and Z of each.
  size_t vertex_count;
  const uint32_t* triangles;  ///< Three vertices each, counter-clockwise from outside.
  const uint32_t* colours;    ///< 0xRRGGBB for each triangle.
  size_t triangle_count;
  const statecast_blocker* const* blockers;
  size_t blocker_count;
  bool has_ground;  ///< Flat, at height 0.
  statecast_vector centre;
  const statecast_surface* surfaces;  ///< For each triangle.
  statecast_view view;
  double pixels_per_metre;  ///< Of its tile map, if it has one.
  const char* tile_map;     ///< The path of that map on the server, as Tiled's JSON.
} statecast_level;

typedef struct statecast_kind {
  statecast_name name;
  const char* model;            ///< The path of its glTF model on the server.
  const char* sheet;            ///< The path of its Aseprite sheet on the server.
  const statecast_name* clips;  ///< Of its animator.
  size_t clip_count;
} statecast_kind;

typedef struct statecast_game {
  statecast_name name;
  int32_t tick_rate;           ///< Ticks per second.
  int32_t send_interval;       ///< Ticks between frames.
  int32_t heartbeat_interval;  ///< The same, when nothing changes.
  statecast_entity player;
  statecast_entity room;  ///< The room's own machine, if the game has one.
  double view_radius;
  double position_tolerance;  ///< How far a sample may be from the server's, in metres.
  double yaw_tolerance;       ///< The same, in degrees.
  const statecast_level* level;
  const statecast_control* const* controls;
  size_t control_count;
  const statecast_message* const* messages;
  size_t message_count;
  bool is_replay;  ///< The server is playing a recording, and `player` is zero.
  const statecast_table* const* tables;
  size_t table_count;
  const statecast_kind* const* kinds;
  size_t kind_count;
} statecast_game;

/// The version that the timeline is in; null until the first frame has arrived. A move with a
/// `reloaded` gap changes it. The version that it replaces lasts until the next such gap.
STATECAST_API const statecast_game* statecast_get_game(statecast_session* session);
/// A record of the row's visible columns, in the order of their names, or null if there is no such
/// row. It lasts until the next call or move.
STATECAST_API const statecast_value* statecast_find_row(statecast_session* session,
                                                        const char* table, const char* key);

// Each gives false, and does nothing, unless the game has a control of that name and type.

STATECAST_API bool statecast_set_button(statecast_session* session, const char* name, bool down);
STATECAST_API bool statecast_set_axis(statecast_session* session, const char* name, double value);
/// Along the world's X and Z.
STATECAST_API bool statecast_set_stick(statecast_session* session, const char* name, double x,
                                       double z);
STATECAST_API bool statecast_set_angle(statecast_session* session, const char* name,
                                       double degrees);
STATECAST_API bool statecast_set_point(statecast_session* session, const char* name, double x,
                                       double y, double z);
STATECAST_API bool statecast_set_entity(statecast_session* session, const char* name,
                                        statecast_entity entity);

/// Queues one of the game's messages; null `values` are none. Gives false before the first frame
/// and after the close. Otherwise the message arrives once, or comes back as a refusal. One that is
/// still queued when the player leaves is sent with no report.
STATECAST_API bool statecast_send(statecast_session* session, const char* name,
                                  const statecast_values* values);

// Samples.

/// The entities in view, by rising id. The list lasts until the timeline next moves.
STATECAST_API const statecast_entity* statecast_entities(const statecast_session* session,
                                                         size_t* count);

typedef struct statecast_state {
  statecast_name name;
  uint32_t entered;  ///< A tick.
} statecast_state;

typedef struct statecast_clip {
  statecast_name name;  ///< Empty for no motion at all: for its weight, earlier layers show.
  double time;          ///< Seconds from the clip's start.
  double weight;
  double length;  ///< Seconds, as the server counts them.
  /// How far its state's motion is, from 0 to 1, before any cycle offset or backward child.
  double phase;
  /// Its name in the model or the sheet: `name`, unless the animator maps it or it has facings.
  statecast_name animation;
  bool root_motion;  ///< The position already follows its root, so keep the model's root in place.
  bool mirrored;     ///< Draw it flipped left to right.
  int32_t frame;     ///< The index of the frame to draw in the kind's sheet, or -1 if it has none.
} statecast_clip;

/// The part of a skeleton that a layer moves. It lasts as long as the session.
typedef struct statecast_mask {
  const statecast_name* parts;  ///< Of a humanoid: "head", "left_arm".
  size_t part_count;
  /// A bone is moved if the nearest listed bone at or above it is among these, and not `except`.
  const statecast_name* bones;
  size_t bone_count;
  const statecast_name* except;
  size_t except_count;
} statecast_mask;

typedef struct statecast_layer {
  statecast_name name;
  statecast_name state;                ///< The current one, even while it is fading in.
  statecast_name path;                 ///< The same, through its machines: "Combat/Sword".
  const statecast_clip* const* clips;  ///< The current state's come first.
  size_t clip_count;
  const statecast_mask* mask;  ///< Null if it moves every bone.
  double weight;               ///< Of the whole layer, over those before it.
  double fade;                 ///< Ticks.
  uint32_t entered;            ///< The tick on which the state, and its fade, began.
  bool additive;
  bool synced;  ///< Its states are another layer's, with clips of its own.
} statecast_layer;

typedef struct statecast_variable {
  statecast_name name;
  statecast_type type;
  /// Of a list or a map: a hash that changes whenever its elements do. Finding its value takes time
  /// in proportion to their number. Zero for other types, and while it is hidden.
  uint64_t revision;
} statecast_variable;

/// One entity at one moment.
typedef struct statecast_sample {
  statecast_name kind;
  statecast_vector position;
  double yaw;                            ///< Degrees: 0 faces +Z and 90 faces +X.
  const statecast_state* const* leaves;  ///< The active states that have no children.
  size_t leaf_count;
  const statecast_layer* const* layers;
  size_t layer_count;
  const statecast_variable* const* variables;  ///< The animator's parameters among them.
  size_t variable_count;
  bool blocks;
  statecast_entity owner;  ///< Such as the entity that spawned it.
} statecast_sample;

// A session has one sample, which each of these two replaces.

/// Null if the entity is not in view at `time`, or that is over two seconds behind the timeline.
STATECAST_API const statecast_sample* statecast_sample_entity(statecast_session* session,
                                                              statecast_entity entity, double time);
/// The player as it should be drawn now: predicted if it can be, or else on the timeline.
STATECAST_API const statecast_sample* statecast_sample_player(statecast_session* session);

// These two query the session's sample. Each result lasts until that function is next called.

/// Null unless a state of that name, leaf or not, is active.
STATECAST_API const statecast_state* statecast_find_state(statecast_session* session,
                                                          const char* name);
/// Null unless there is a variable of that name, which this client may see.
STATECAST_API const statecast_value* statecast_find_value(statecast_session* session,
                                                          const char* name);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif
#endif
