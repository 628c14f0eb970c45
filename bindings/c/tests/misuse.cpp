// Every pointer of every function is null in turn, and other slips are made too.

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

#include <tuple>
#include <type_traits>
#include <utility>

#include "expect.h"

template <size_t place, class Function, class Arguments>
static void with_null(const char *name, Function function, Arguments arguments) {
  if constexpr (std::is_pointer_v<std::tuple_element_t<place, Arguments>>) {
    std::get<place>(arguments) = nullptr;
    bool is_refused = std::apply(function, arguments) == LS_STATUS_ARGUMENT;
    expect(is_refused && strstr(ls_error_message(), "null pointer"), name, "argument", place);
  }
}

template <class Function, class Arguments, size_t... places>
static void with_each_null(const char *name, Function function, Arguments arguments,
                           std::index_sequence<places...>) {
  (with_null<places>(name, function, arguments), ...);
}

template <class... Types>
static void nulls(const char *name, LsStatus (*function)(Types...),
                  std::common_type_t<Types>... arguments) {
  with_each_null(name, function, std::tuple(arguments...), std::index_sequence_for<Types...>());
}

#define NULLS(function, ...) nulls(#function, function, __VA_ARGS__)

static const char *MAP = "#####\n#...#\n#####\n";
static const char *TSX =
    "<tileset name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
    "<image source='t.png' width='8' height='8'/><wangsets><wangset name='wall' type='edge'>"
    "<wangcolor name='wall' color='#000000'/><wangtile tileid='0' wangid='1,0,1,0,1,0,1,0'/>"
    "</wangset></wangsets></tileset>";

// A system that has no threads left, for as long as this is set.
static bool is_exhausted;

extern "C" int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                              void *(*work)(void *), void *argument) noexcept {
  auto real = (decltype(&pthread_create))dlsym(RTLD_NEXT, "pthread_create");
  return is_exhausted ? EAGAIN : real(thread, attributes, work, argument);
}

// Rayon panics if it cannot start its pool. That must end the call, and no more.
static void survive_a_panic() {
  LsPlan *plan;
  LsShape shape;
  uint8_t *tiles;
  setenv("RUST_BACKTRACE", "0", 1);
  OK(ls_plan_new("cave", "{\"size\": 20}", &plan));
  is_exhausted = true;
  FAILS(ls_threads_start(2), LS_STATUS_RESOURCES, "cannot start 2 threads");
  FAILS(ls_batch(plan, 3, 4, &shape, &tiles), LS_STATUS_INTERNAL, "thread pool");
  EXPECT(tiles == NULL);
  is_exhausted = false;
  ls_plan_free(plan);
}

int main() {
  survive_a_panic();
  OK(ls_threads_start(1));
  LsPlan *plan, *no_plan;
  LsLevel *level, *no_level;
  LsLevels *levels, *no_levels;
  LsFiles *files, *no_files;
  LsTileset *tileset, *no_tileset;
  LsGuards *guards, *no_guards;
  LsShape shape;
  LsEntity entity;
  LsFile file;
  LsWatch watch;
  LsStance stances[2];
  char *text, fingerprint[LS_FINGERPRINT_LENGTH];
  uint8_t tiles[400] = {0}, *batch;
  int32_t heights[400] = {0}, guard, *batch_heights;
  float field[400];
  size_t count;
  uint64_t seed;
  bool is;
  OK(ls_plan_new("cave", "{\"size\": 20}", &plan));
  OK(ls_generate(plan, 3, &level));
  OK(ls_files_new(&files));
  OK(ls_files_add(files, "t.png", BYTES("?")));
  OK(ls_import_all(BYTES(MAP), files, &count, &levels));
  OK(ls_tileset_read(BYTES(TSX), files, "{}", &tileset));
  OK(ls_guards_new(level, "{\"guards\": 2}", 1, &guards));
  OK(ls_level_entity(level, 0, &entity));
  int32_t x = entity.x, y = entity.y;

  NULLS(ls_describe, &text);
  NULLS(ls_generator_name, 0, &text);
  NULLS(ls_seed, "7", &seed);
  NULLS(ls_plan_new, "cave", "{}", &no_plan);
  NULLS(ls_plan_read, BYTES("generator = 'cave'"), &is, &seed, &no_plan);
  NULLS(ls_generate, plan, 1, &no_level);
  NULLS(ls_batch, plan, 1, 2, &shape, &batch);
  NULLS(ls_batch_with_heights, plan, 1, 2, &shape, &batch, &batch_heights);
  NULLS(ls_level_from_tiles, 20, 20, tiles, 400, heights, 400, &no_level);
  NULLS(ls_level_with_entities, level, "[]", &no_level);
  NULLS(ls_level_shape, level, &shape);
  NULLS(ls_level_tiles, level, tiles, 400);
  NULLS(ls_level_heights, level, heights, 400);
  NULLS(ls_level_fingerprint, level, fingerprint, sizeof fingerprint);
  NULLS(ls_level_entity_count, level, &count);
  NULLS(ls_level_entity, level, 0, &entity);
  NULLS(ls_level_entities, level, &text);
  NULLS(ls_level_details, level, &text);
  NULLS(ls_check, level, &is, &text);
  NULLS(ls_check_file, BYTES(MAP), files, &text);
  NULLS(ls_solve, level, "", "{}", &text);
  NULLS(ls_run, level, "W", "{}", &text);
  NULLS(ls_simulate, level, "{}", 1, &text);
  NULLS(ls_files_new, &no_files);
  NULLS(ls_files_add, files, "map", BYTES(MAP));
  NULLS(ls_files_count, files, &count);
  NULLS(ls_files_get, files, 0, &file);
  NULLS(ls_files_notes, files, &text);
  NULLS(ls_import, BYTES(MAP), &no_level);
  NULLS(ls_import_all, BYTES(MAP), files, &count, &no_levels);
  NULLS(ls_levels_get, levels, 0, &no_level);
  NULLS(ls_content, "cave", "mask", BYTES(MAP), files, &text);
  NULLS(ls_tileset_read, BYTES(TSX), files, "{}", &no_tileset);
  NULLS(ls_export, level, "json", "{}", &no_files);
  NULLS(ls_export_tiled, level, "tmx", "{}", tileset, &no_files);
  NULLS(ls_guards_new, level, "{}", 1, &no_guards);
  NULLS(ls_guards_tick, guards, 16);
  NULLS(ls_guards_witness, guards, x, y, LS_TOP, &guard);
  NULLS(ls_guards_report, guards, x, y, LS_TOP);
  NULLS(ls_guards_captor, guards, x, y, LS_TOP, &guard);
  NULLS(ls_guards_watch, guards, &watch);
  NULLS(ls_guards_stances, guards, stances, 2);
  NULLS(ls_guards_sight, guards, tiles, 400);
  NULLS(ls_guards_field, guards, field, 400);
  ls_free(NULL), ls_plan_free(NULL), ls_level_free(NULL), ls_levels_free(NULL);
  ls_files_free(NULL), ls_tileset_free(NULL), ls_guards_free(NULL);

  tiles[0] = 9;
  FAILS(ls_level_tiles(level, tiles, 399), LS_STATUS_ARGUMENT, "room for 399, but needs 400");
  EXPECT(tiles[0] == 9);
  FAILS(ls_level_heights(level, heights, 0), LS_STATUS_ARGUMENT, "needs 400");
  FAILS(ls_level_fingerprint(level, fingerprint, 32), LS_STATUS_ARGUMENT, "needs 33");
  FAILS(ls_guards_stances(guards, stances, 1), LS_STATUS_ARGUMENT, "needs 2");
  FAILS(ls_guards_sight(guards, tiles, 399), LS_STATUS_ARGUMENT, "needs 400");
  FAILS(ls_guards_field(guards, field, 399), LS_STATUS_ARGUMENT, "needs 400");
  FAILS(ls_level_entity(level, 2, &entity), LS_STATUS_ARGUMENT, "number of entities is 2");
  FAILS(ls_generator_name(ls_generator_count(), &text), LS_STATUS_ARGUMENT, "generators");
  FAILS(ls_files_get(files, 1, &file), LS_STATUS_ARGUMENT, "number of files is 1");
  FAILS(ls_levels_get(levels, 1, &no_level), LS_STATUS_ARGUMENT, "number of levels is 1");
  FAILS(ls_import(tiles, SIZE_MAX, &no_level), LS_STATUS_ARGUMENT, "length");
  FAILS(ls_plan_new("ca\xffve", "{}", &no_plan), LS_STATUS_ARGUMENT, "not UTF-8");
  FAILS(ls_threads_start(0), LS_STATUS_ARGUMENT, "from 1");

  no_plan = plan;
  FAILS(ls_plan_new("cave", "{\"sizes\": 9}", &no_plan), LS_STATUS_INPUT, "`sizes`");
  EXPECT(no_plan == NULL && strstr(ls_error_help(), "`size`"));
  FAILS(ls_plan_new("cave", "{\"fill\": [true]}", &no_plan), LS_STATUS_INPUT, "expected a number");
  EXPECT(strcmp(ls_error_param(), "fill") == 0);
  FAILS(ls_plan_new("cove", "{}", &no_plan), LS_STATUS_INPUT, "`cove`");
  FAILS(ls_plan_new("cave", "[]", &no_plan), LS_STATUS_INPUT, "`params`");
  FAILS(ls_plan_new("cave", "{\"a\\u0000\": ", &no_plan), LS_STATUS_INPUT, "`params`");
  FAILS(ls_import(NULL, 0, &no_level), LS_STATUS_INPUT, "");
  FAILS(ls_level_from_tiles(20, 20, tiles, 400, NULL, 0, &no_level), LS_STATUS_INPUT, "number 9");
  FAILS(ls_level_from_tiles(21, 20, tiles, 400, NULL, 0, &no_level), LS_STATUS_INPUT, "needs 420");
  FAILS(ls_export(level, "tmy", "{}", &no_files), LS_STATUS_INPUT, "unknown format");
  FAILS(ls_solve(level, "", "{\"second\": 1}", &text), LS_STATUS_INPUT, "`second`");
  FAILS(ls_guards_report(guards, INT32_MIN, INT32_MAX, 3), LS_STATUS_INPUT, "outside");
  FAILS(ls_guards_report(guards, x, y, INT32_MAX), LS_STATUS_INPUT, "nothing to stand on");
  FAILS(ls_batch(plan, 0, UINT64_MAX, &shape, &batch), LS_STATUS_INPUT, "memory");
  FAILS(ls_batch(plan, 0, SIZE_MAX / 1024, &shape, &batch), LS_STATUS_RESOURCES, "memory");
  OK(ls_plan_new("cave", "{\"size\": 12, \"loops\": 30}", &no_plan));
  FAILS(ls_generate(no_plan, 1, &no_level), LS_STATUS_BUDGET, "");

  ls_plan_free(no_plan), ls_plan_free(plan), ls_level_free(level), ls_levels_free(levels);
  ls_files_free(files), ls_tileset_free(tileset), ls_guards_free(guards);
  ls_threads_stop();
}
