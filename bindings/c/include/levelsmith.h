// levelsmith for C99 and C++. This file is generated from bindings/c/src.
//
// Errors     A function that can fail returns an LsStatus, and ls_error_message says why. It then
//            leaves NULL in each pointer that it was to hand out.
// Pointers   None may be NULL, but for an array of length 0 and the argument of a `free`. The library
//            keeps none of yours. Text is UTF-8, and ends with a 0. Lengths count elements.
// Ownership  What you get through a `T **` is yours. Free an LsThing with ls_thing_free, and text and
//            arrays with ls_free, in any order. What you get as a `const` pointer is only lent.
// Threads    Any function may be called on any thread. Threads may share an object while all take it
//            as `const`. A call that takes it without `const` must be its only user.
// Settings   are the text of a JSON object, with the names that ls_describe gives. "{}" is the defaults.

#ifndef LEVELSMITH_H
#define LEVELSMITH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The length of a fingerprint, with its final 0.
#define LS_FINGERPRINT_LENGTH 33

// As `z`: the top of the column, whatever its height. Any other is a place on a wall beside it.
#define LS_TOP -2147483647

// As the number of a guard: none.
#define LS_NOBODY -1

// How a call went. Only `LS_STATUS_OK` is 0.
typedef enum LsStatus {
  // It is done.
  LS_STATUS_OK,
  // A parameter, a setting or a file is wrong.
  LS_STATUS_INPUT,
  // The parameters are valid, but no level met them within the work budget.
  LS_STATUS_BUDGET,
  // A pointer is NULL, an array too short, an index too large, or text not UTF-8.
  LS_STATUS_ARGUMENT,
  // There was no memory for the result, or no thread.
  LS_STATUS_RESOURCES,
  // A fault of levelsmith. Free the objects that the call was changing.
  LS_STATUS_INTERNAL,
} LsStatus;

// A way to look.
typedef enum LsFacing {
  // Toward row 0.
  LS_FACING_NORTH,
  // Away from column 0.
  LS_FACING_EAST,
  // Away from row 0.
  LS_FACING_SOUTH,
  // Toward column 0.
  LS_FACING_WEST,
} LsFacing;

// What a guard is doing.
typedef enum LsDuty {
  // It walks its round.
  LS_DUTY_PATROL,
  // It runs to the last sighting.
  LS_DUTY_CHASE,
  // It runs to close a way out.
  LS_DUTY_ENCIRCLE,
  // It looks for the intruder.
  LS_DUTY_SEARCH,
  // It goes to a district of its own.
  LS_DUTY_DISPERSE,
  // It goes back to its round.
  LS_DUTY_RETURN,
} LsDuty;

// What a tile does. Arrays hold it in a byte.
typedef enum LsTile {
  // It bars the way.
  LS_TILE_WALL,
  // It can be walked.
  LS_TILE_FLOOR,
  // It bars the way, but not sight.
  LS_TILE_WATER,
  // It can be walked, slowly.
  LS_TILE_SLOW,
} LsTile;

// Named files in memory, and notes for the user. Reading looks here for the files that another
// one names, and exporting hands its files out in one of these.
typedef struct LsFiles LsFiles;

// The guards of a level. They patrol, and hunt the intruder once it is reported.
typedef struct LsGuards LsGuards;

// A level. It never changes.
typedef struct LsLevel LsLevel;

// The levels of one file.
typedef struct LsLevels LsLevels;

// The checked parameters of a generator, ready to make levels.
typedef struct LsPlan LsPlan;

// A Tiled tileset with its picture.
typedef struct LsTileset LsTileset;

// The extent of a level's arrays. The cell of a tile is (floor * height + y) * width + x.
typedef struct LsShape {
  // The tiles from west to east.
  uint32_t width;
  // The tiles from north to south.
  uint32_t height;
  // The number of floors.
  uint32_t floors;
  // The product of the three.
  size_t cells;
} LsShape;

// Something that stands on a tile. `ls_level_entities` gives its further fields.
typedef struct LsEntity {
  // "start", "goal", "item", "door", "guard" and so on. It is lent while the level lives.
  const char *kind;
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
  // Its floor.
  uint32_t floor;
} LsEntity;

// One of them. Its name and bytes are lent while the `LsFiles` lives.
typedef struct LsFile {
  // Its name.
  const char *name;
  // Its content, with no final 0.
  const uint8_t *bytes;
  // The length of that.
  size_t length;
} LsFile;

// What all guards share.
typedef struct LsWatch {
  // The milliseconds since the patrols began.
  uint64_t now;
  // The number of guards.
  uint32_t count;
  // 1 from a report until they give up, and else 0.
  uint32_t is_alarmed;
} LsWatch;

// One guard, as a game draws it.
typedef struct LsStance {
  // Tiles from the west, and between two while it moves. The middle of the first column is 0.
  float x;
  // The same from the north.
  float y;
  // The height of its feet.
  float z;
  // The way that it looks.
  enum LsFacing facing;
  // What it is doing.
  enum LsDuty duty;
} LsStance;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of this thread's latest failure, or "". It is lent until the thread's next failure.
const char *ls_error_message(void);

// The same for what to do about it.
const char *ls_error_help(void);

// The same for the name of the parameter or argument at fault.
const char *ls_error_param(void);

// Frees text or an array that the library handed out.
void ls_free(void *memory);

// From now on, `count` threads do all long work, while its caller waits. No result changes.
//
// Without this, small jobs run on the caller's thread, and large ones on a thread for each core.
// Those last as long as the process. So call this first if you will unload the library.
enum LsStatus ls_threads_start(uint32_t count);

// Waits for the threads of `ls_threads_start` to finish their work, and ends them.
void ls_threads_stop(void);

// The version of the library, such as "0.1.0".
const char *ls_version(void);

// All generators, presets, parameters, formats and settings, with their ranges, defaults and help.
enum LsStatus ls_describe(char **json);

// The number of generators.
size_t ls_generator_count(void);

// The name of one of them.
enum LsStatus ls_generator_name(size_t index, char **name);

// The seed that `words` spell as a number, or else hash to, as the command's --seed does.
enum LsStatus ls_seed(const char *words, uint64_t *seed);

// Checks the parameters of a generator, such as {"preset": "warren", "size": "80x48"} for "cave".
enum LsStatus ls_plan_new(const char *generator, const char *params, struct LsPlan **plan);

// The plan and the seed of a TOML recipe, or of the one that a level file carries.
// A recipe of another revision of its generator is refused.
enum LsStatus ls_plan_read(const uint8_t *bytes,
                           size_t length,
                           bool *has_seed,
                           uint64_t *seed,
                           struct LsPlan **plan);

// Frees a plan.
void ls_plan_free(struct LsPlan *plan);

// Makes the level of a seed.
enum LsStatus ls_generate(const struct LsPlan *plan, uint64_t seed, struct LsLevel **level);

// Makes `count` levels from `seed` on, on all threads. `tiles` gets them one after another, each
// of `shape` and as `ls_level_tiles` gives it. A smaller level, such as a puzzle that was cropped,
// has wall to its east and south.
enum LsStatus ls_batch(const struct LsPlan *plan,
                       uint64_t seed,
                       uint64_t count,
                       struct LsShape *shape,
                       uint8_t **tiles);

// The same, with their heights in a second array of that length.
enum LsStatus ls_batch_with_heights(const struct LsPlan *plan,
                                    uint64_t seed,
                                    uint64_t count,
                                    struct LsShape *shape,
                                    uint8_t **tiles,
                                    int32_t **heights);

// A map of one floor, from your own tiles. It is flat if `heights_length` is 0.
enum LsStatus ls_level_from_tiles(uint32_t width,
                                  uint32_t height,
                                  const uint8_t *tiles,
                                  size_t tiles_length,
                                  const int32_t *heights,
                                  size_t heights_length,
                                  struct LsLevel **level);

// The same tiles with other entities: a JSON list, as in a level file.
enum LsStatus ls_level_with_entities(const struct LsLevel *level,
                                     const char *entities,
                                     struct LsLevel **changed);

// Frees a level.
void ls_level_free(struct LsLevel *level);

// Its width, height and floors.
enum LsStatus ls_level_shape(const struct LsLevel *level, struct LsShape *shape);

// Writes an `LsTile` for each cell.
enum LsStatus ls_level_tiles(const struct LsLevel *level, uint8_t *tiles, size_t capacity);

// Writes the height of each cell. A flat floor is at 0.
enum LsStatus ls_level_heights(const struct LsLevel *level, int32_t *heights, size_t capacity);

// Writes the hash of all that matters to play, in hex. It needs `LS_FINGERPRINT_LENGTH`.
enum LsStatus ls_level_fingerprint(const struct LsLevel *level, char *fingerprint, size_t capacity);

// The number of its entities.
enum LsStatus ls_level_entity_count(const struct LsLevel *level, size_t *count);

// One of them.
enum LsStatus ls_level_entity(const struct LsLevel *level, size_t index, struct LsEntity *entity);

// All of them with all their fields, as a level file lists them.
enum LsStatus ls_level_entities(const struct LsLevel *level, char **json);

// Its `kind`, its `recipe` or null, and the further `blocks` of its level file.
enum LsStatus ls_level_details(const struct LsLevel *level, char **json);

// Proves a level playable, or shows why it is not, with a `verdict`, a `message` and a `witness`.
// A level that fails its check is no failure of the call.
enum LsStatus ls_check(const struct LsLevel *level, bool *is_proved, char **json);

// A list of such reports: on the room graph in a file, or on each of its levels.
enum LsStatus ls_check_file(const uint8_t *bytes,
                            size_t length,
                            struct LsFiles *files,
                            char **json);

// A puzzle's shortest program: its `par`, `solution` and whether it is `optimal`. Unless `attempt`
// is "", it adds a `hint` on that unfinished program. The settings are `slots` and `seconds`.
enum LsStatus ls_solve(const struct LsLevel *level,
                       const char *attempt,
                       const char *settings,
                       char **json);

// Plays a program on a puzzle, and says whether it `won`. The one setting is `slots`.
enum LsStatus ls_run(const struct LsLevel *level,
                     const char *program,
                     const char *settings,
                     char **json);

// Plays `games` of guards against an intruder, and says in how many it was `caught`.
enum LsStatus ls_simulate(const struct LsLevel *level,
                          const char *settings,
                          uint64_t seed,
                          char **json);

// No files yet.
enum LsStatus ls_files_new(struct LsFiles **files);

// Adds a copy of a file. `name` is its path as seen from the file that names it.
enum LsStatus ls_files_add(struct LsFiles *files,
                           const char *name,
                           const uint8_t *bytes,
                           size_t length);

// The number of files.
enum LsStatus ls_files_count(const struct LsFiles *files, size_t *count);

// One of them.
enum LsStatus ls_files_get(const struct LsFiles *files, size_t index, struct LsFile *file);

// A list of remarks that are no errors: what reading guessed, or what a format leaves out.
enum LsStatus ls_files_notes(const struct LsFiles *files, char **json);

// Frees the files.
void ls_files_free(struct LsFiles *files);

// Reads the one level in a file that names no others. Its content tells the format.
enum LsStatus ls_import(const uint8_t *bytes, size_t length, struct LsLevel **level);

// Reads all `count` levels of a file. Those that it names, such as tilesets, must be in `files`.
enum LsStatus ls_import_all(const uint8_t *bytes,
                            size_t length,
                            struct LsFiles *files,
                            size_t *count,
                            struct LsLevels **levels);

// A copy of one of them.
enum LsStatus ls_levels_get(const struct LsLevels *levels, size_t index, struct LsLevel **level);

// Frees the levels.
void ls_levels_free(struct LsLevels *levels);

// The value that a file gives a parameter, such as a cave's `mask` or a dungeon's `graph`.
enum LsStatus ls_content(const char *generator,
                         const char *param,
                         const uint8_t *bytes,
                         size_t length,
                         struct LsFiles *files,
                         char **json);

// Reads a .tsx or .tsj file, whose picture must be in `files`. `terrains` says which terrain a kind
// of tile is laid in, where the names do not tell: {"wall": "Sea"}, or "{}".
enum LsStatus ls_tileset_read(const uint8_t *bytes,
                              size_t length,
                              struct LsFiles *files,
                              const char *terrains,
                              struct LsTileset **tileset);

// Frees a tileset.
void ls_tileset_free(struct LsTileset *tileset);

// Writes a level in a format, such as "json", "tmx" or "png". The first of `files` is the level's,
// and may be given any name. The others must lie beside it, under their own.
enum LsStatus ls_export(const struct LsLevel *level,
                        const char *format,
                        const char *settings,
                        struct LsFiles **files);

// The same in the tiles of your own tileset.
enum LsStatus ls_export_tiled(const struct LsLevel *level,
                              const char *format,
                              const char *settings,
                              const struct LsTileset *tileset,
                              struct LsFiles **files);

// All guards of a level at the start of their rounds. A level that has none gets some.
enum LsStatus ls_guards_new(const struct LsLevel *level,
                            const char *settings,
                            uint64_t seed,
                            struct LsGuards **guards);

// Frees the guards.
void ls_guards_free(struct LsGuards *guards);

// Lets time pass: guards move and look, and one of them thinks. It allocates nothing.
enum LsStatus ls_guards_tick(struct LsGuards *guards, uint32_t milliseconds);

// The number of the first guard who sees a place. Ask it of the intruder's after each tick.
enum LsStatus ls_guards_witness(struct LsGuards *guards,
                                int32_t x,
                                int32_t y,
                                int32_t z,
                                int32_t *guard);

// Tells them that the intruder is at a place now. They know nothing else of it.
enum LsStatus ls_guards_report(struct LsGuards *guards, int32_t x, int32_t y, int32_t z);

// The number of a guard who is at a place or beside it.
enum LsStatus ls_guards_captor(const struct LsGuards *guards,
                               int32_t x,
                               int32_t y,
                               int32_t z,
                               int32_t *guard);

// Their clock, their number and their alarm.
enum LsStatus ls_guards_watch(const struct LsGuards *guards, struct LsWatch *watch);

// Writes where each guard is.
enum LsStatus ls_guards_stances(const struct LsGuards *guards,
                                struct LsStance *stances,
                                size_t capacity);

// Writes, for each of width * height columns, 1 if a guard sees its top and else 0.
enum LsStatus ls_guards_sight(const struct LsGuards *guards, uint8_t *sight, size_t capacity);

// The same with the seconds for which the intruder could have been there unseen, or else -1.
enum LsStatus ls_guards_field(const struct LsGuards *guards, float *field, size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LEVELSMITH_H */
