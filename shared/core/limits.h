// Every bound on sizes, depths and rates. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace statecast::limits {

// Game files.
inline constexpr std::size_t file_bytes = 2 << 20;
inline constexpr std::size_t files = 1024;
inline constexpr std::size_t document_depth = 128;
inline constexpr std::size_t document_nodes = 200'000;  ///< After aliases expand.
inline constexpr std::size_t game_nodes = 400'000;      ///< Counting a file each time it is used.
inline constexpr std::size_t xml_depth = 96;
inline constexpr std::size_t xml_items = 50'000;   ///< Elements, and the names that they list.
inline constexpr std::size_t xml_attributes = 32;  ///< Of one element.
inline constexpr std::size_t name_bytes = 128;
inline constexpr std::size_t diagnostics = 200;
inline constexpr std::size_t expression_bytes = 4096;
inline constexpr std::size_t expression_depth = 64;
inline constexpr std::size_t expression_steps = 4096;
/// Steps of one evaluation, if every list that it goes through is full.
inline constexpr std::size_t expression_work = 20'000'000;
/// Named expressions or actions in each other.
inline constexpr std::size_t definition_depth = 32;
/// Parts in each other, counting each name that a `let` or a parameter binds as one more.
inline constexpr std::size_t part_depth = 120;

// Editing in the workbench.
inline constexpr std::size_t edit_body_bytes = 8 << 20;  ///< Of a request to check or write files.
inline constexpr std::size_t waiting_edits = 32;         ///< Requests about the game's files.
inline constexpr std::size_t renamings = 256;  ///< That a paused room can skip, and still follow.
inline constexpr std::size_t admin_body_values = 20'000;  ///< In the JSON of an admin's request.
inline constexpr int admin_body_depth = 32;

// Definitions.
inline constexpr std::size_t kinds = 1024;
inline constexpr std::size_t states = 8192;
inline constexpr std::size_t state_depth = 64;
inline constexpr std::size_t transitions = 16'384;
inline constexpr std::size_t variables = 1024;
inline constexpr std::size_t variable_words = 65'535;  ///< The wire numbers them in 16 bits.
inline constexpr std::size_t events = 16'384;
inline constexpr std::size_t text_bytes = 64;  ///< Unless a text is declared longer.
inline constexpr std::size_t long_text_bytes = 1024;
inline constexpr std::size_t client_text_bytes = 800;  ///< So that it fits a client's message.
inline constexpr std::size_t value_words = 255;        ///< Of a record, or an element with its key.
inline constexpr std::size_t payload_words = 255;      ///< Besides the elements of its lists.
inline constexpr std::size_t elements = 10'000;        ///< Of a list or a map.
inline constexpr std::size_t collection_words = 1 << 18;
inline constexpr std::size_t tables = 256;
inline constexpr std::size_t table_rows = 65'535;
inline constexpr std::size_t table_columns = 256;
inline constexpr std::size_t table_cells = 1'000'000;
inline constexpr std::size_t table_words = 8 << 20;  ///< Of all the tables of a game.
inline constexpr std::size_t levels = 256;
inline constexpr std::size_t buttons = 32;
inline constexpr std::size_t axes = 16;
inline constexpr std::size_t input_numbers =
    16;  ///< An angle or an entity takes one, a point three.

// Animators.
inline constexpr std::size_t animator_includes = 8;
inline constexpr std::size_t layers = 255;
inline constexpr std::size_t motions = 65'535;
inline constexpr std::size_t blend_depth = 32;
inline constexpr std::size_t planar_motions = 128;  ///< In one blend by two parameters.
inline constexpr std::int64_t blend_coordinate = 1'000'000;
inline constexpr std::int64_t clip_seconds = 1'000'000;
inline constexpr std::int64_t clip_speed = 1000;
inline constexpr std::size_t root_keys = 1024;  ///< Of one clip's root path.
inline constexpr std::int64_t root_metres = 1000;
inline constexpr std::size_t clip_events = 1024;         ///< Of one clip.
inline constexpr std::size_t clip_events_per_tick = 32;  ///< Of one state.
inline constexpr std::int64_t state_loops = 1'000'000;   ///< In an exit time or an offset.
inline constexpr std::int64_t fade_ticks = 30'000;
inline constexpr std::size_t junctions_per_transition = 256;
inline constexpr std::size_t tracks = 4;  ///< States that one layer blends through its fades.
inline constexpr std::int64_t track_ticks = 17'000;  ///< Twice this fits a Fixed32.

// Unity projects and glTF models.
inline constexpr std::size_t asset_bytes = 256 << 20;
inline constexpr std::size_t model_bytes = 32 << 20;  ///< Of one that is served to clients.
inline constexpr std::size_t asset_items = 65'536;    ///< In one list.
inline constexpr std::size_t project_files = 1'000'000;

// A level with solids.
inline constexpr std::int64_t solid_level_metres = 1000;    ///< Along each axis.
inline constexpr std::int64_t level_reach_metres = 16'000;  ///< From the origin.
inline constexpr std::size_t mesh_triangles = 200'000;
inline constexpr std::size_t level_triangles = 2'000'000;
inline constexpr std::size_t level_includes = 8;
inline constexpr std::int64_t paths_per_tick = 10'000;
/// For each of `paths_per_tick`. Once a tick's searches have visited this many, the rest wait.
inline constexpr std::size_t polygons_per_search = 1024;
inline constexpr std::size_t blockers = 1024;
inline constexpr std::size_t links = 16'384;
inline constexpr std::size_t navmeshes = 32;
inline constexpr std::size_t navmesh_cache_bytes = 512 << 20;
inline constexpr std::int64_t body_metres = 200;  ///< Of a radius, a height or a box's side.
inline constexpr std::size_t predicted_solids =
    16;  ///< The nearest, which a predicting client gets.

// Tile maps.
inline constexpr std::size_t map_bytes = 64 << 20;    ///< Of a map with its tilesets and templates.
inline constexpr std::size_t map_values = 3'000'000;  ///< Of one file, besides its tiles.
inline constexpr std::size_t map_cells = 1 << 24;     ///< Of all its layers, once decompressed.
inline constexpr std::size_t map_memory_bytes = 1 << 30;
inline constexpr std::size_t map_layers = 1024;
inline constexpr std::int64_t map_tiles = 1 << 16;   ///< From its origin.
inline constexpr std::int64_t map_pixels = 1 << 24;  ///< From its origin.
inline constexpr std::int64_t map_tile_pixels = 4096;
inline constexpr std::int64_t map_overhang_metres = 500;  ///< Of solids beyond its edges.
inline constexpr std::size_t map_objects = 100'000;
inline constexpr std::size_t map_shape_points = 1024;
inline constexpr std::size_t map_solid_points = 4'000'000;  ///< Once whole tiles are merged.

// A running world.
inline constexpr std::int64_t tick_rate = 1000;
inline constexpr std::int64_t world_metres = 20'000;
inline constexpr std::int64_t flight_metres = 10'000;  ///< Above the level's base.
inline constexpr std::int64_t speed_metres_per_second = 300;
inline constexpr std::size_t entities = 4'000'000;
inline constexpr std::int64_t rewind_seconds = 2;
inline constexpr std::size_t spawns_per_tick = 1024;
inline constexpr std::size_t steps_per_tick = 1000;   ///< Transitions and events of one machine.
inline constexpr std::size_t loop_rounds = 100'000;   ///< Of one machine's loops on one tick.
inline constexpr std::size_t waiting_events = 256;    ///< Per entity.
inline constexpr std::int64_t found_entities = 1024;  ///< That one `find` runs its actions for.
/// All members can leave and as many enter on one tick, and the events still fit a mailbox.
inline constexpr std::int64_t zone_members = 128;

// Connections.
inline constexpr std::size_t client_message_bytes = 1024;
inline constexpr std::size_t server_message_bytes = 64 << 20;
inline constexpr std::size_t client_messages_per_tick = 64;  ///< Averaged over a second.
inline constexpr std::size_t queued_bytes = 1 << 20;         ///< Behind the frame being sent.
inline constexpr std::size_t ready_bytes = 64 << 10;  ///< With more queued, frames are held back.
inline constexpr std::size_t unread_bytes = 1 << 20;  ///< From one client, waiting for its room.
inline constexpr std::size_t connections = 4096;
/// Leaves have the same limit, so that the room's machine can handle each event.
inline constexpr std::size_t joins_per_tick = 128;
/// Declared messages, and as many of the host's events: one mailbox can take them all.
inline constexpr std::size_t messages_per_tick = 64;
inline constexpr std::size_t waiting_messages = 4096;  ///< Of a room's clients, and of its host.
/// That a client has sent and the server has yet to confirm. The server remembers as many refusals.
inline constexpr std::size_t unconfirmed_messages = 256;
/// Of all the distinct names that a client has met, through any number of reloads.
inline constexpr std::size_t client_name_bytes = 64 << 20;
/// Of one type and one entity, that a client keeps for its timeline.
inline constexpr std::size_t client_records = 1 << 22;
inline constexpr std::size_t request_body_bytes = 8192;
inline constexpr std::int64_t handshake_seconds = 5;
inline constexpr std::int64_t imitated_milliseconds = 2000;  ///< Of --latency, and of --jitter.
inline constexpr std::int64_t silence_seconds = 15;
/// After this a server lets go of a client's controls, and a client looks for another connection.
inline constexpr std::int64_t input_timeout_seconds = 3;
/// How long frames wait for a slow connection before they are dropped as a gap.
inline constexpr std::int64_t backlog_seconds = 2;
inline constexpr std::size_t own_words = 1 << 20;  ///< Of a player's record on the wire.
inline constexpr std::int32_t udp_timeout_seconds = 10;
inline constexpr std::size_t used_connect_tokens = 65'536;  ///< That have yet to expire.

// Joining.
inline constexpr std::size_t least_secret_bytes = 32;
inline constexpr std::size_t secret_bytes = 4096;
inline constexpr std::size_t token_bytes = 3072;
inline constexpr std::size_t user_bytes = 64;
inline constexpr std::int64_t token_seconds = 3600;
inline constexpr std::int64_t clock_skew_seconds = 30;  ///< By which a backend may be ahead.
inline constexpr std::size_t spent_tokens = 1 << 18;    ///< Remembered until they expire.
inline constexpr std::int64_t ticket_seconds = 20;
inline constexpr std::size_t tickets = 16'384;
inline constexpr std::int64_t joins_per_second = 8;  ///< Requests from one address.
inline constexpr std::int64_t join_burst = 64;
inline constexpr std::int64_t loopback_shares = 128;  ///< It counts as this many addresses.
inline constexpr std::size_t throttled_sources = 16'384;
inline constexpr std::size_t connections_per_address = 64;  ///< Other than loopback.
inline constexpr std::int64_t connections_per_second = 32;  ///< From one such address.
inline constexpr std::int64_t connection_burst = 256;

// Rooms and clusters.
inline constexpr std::size_t room_name_bytes = 64;
inline constexpr std::size_t rooms = 10'000;  ///< That --max-rooms takes.
inline constexpr std::size_t threads = 256;
inline constexpr std::int64_t held_join_seconds = 4;  ///< While its room opens or moves.
inline constexpr std::size_t nodes_told = 8;          ///< Of which a client hears, for resuming.
inline constexpr std::size_t redirects = 4;           ///< That a client follows in a row.
inline constexpr std::size_t slow_rooms = 256;        ///< That get threads of their own, at once.
inline constexpr std::int64_t stop_seconds =
    15;  ///< For rooms to close, once the server is stopping.
inline constexpr std::size_t waiting_host_events = 65'536;  ///< For a C++ host's callback.
inline constexpr std::size_t host_events_per_post = 256;
/// Of events for the webhook that a full disk would not take.
inline constexpr std::size_t unspooled_bytes = 64 << 20;
inline constexpr std::size_t waiting_log_bytes = 1 << 20;

// The admin API.
inline constexpr std::size_t least_token_characters = 16;
inline constexpr std::size_t waiting_requests = 256;  ///< For one room.
inline constexpr std::size_t waiting_orders = 256;
inline constexpr std::int64_t waiting_steps = 10'000;
inline constexpr std::size_t listed_entities = 256;

// Tools.
inline constexpr std::size_t analysis_steps = 1'000'000;  ///< Spent on a behaviour's warnings.
inline constexpr std::int64_t wait_ticks = 10'000'000;    ///< In one line of `statecast step`.

// Recordings.
inline constexpr std::size_t block_bytes = 256 << 20;
inline constexpr std::size_t field_name_bytes = 16 << 10;
inline constexpr std::size_t unwritten_bytes = 256 << 20;   ///< Waiting for the disk.
inline constexpr std::size_t least_file_bytes = 64'000;     ///< That --record-limit takes.
inline constexpr std::size_t least_data_bytes = 1'000'000;  ///< That --data-limit takes.
inline constexpr std::int64_t keyframe_seconds = 60;
inline constexpr double slowest_replay = 0.1;
inline constexpr double fastest_replay = 16;

// Sprite sheets.
inline constexpr int sheet_pixels = 65'535;  ///< Along either side of an image.

}  // namespace statecast::limits
