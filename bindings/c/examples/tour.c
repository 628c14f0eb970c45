// Makes a cave, checks it, exports it, makes a batch, solves a puzzle and has guards hunt.

#include <stdio.h>
#include <stdlib.h>

#include "levelsmith.h"

static void must(LsStatus status) {
  if (status != LS_STATUS_OK) {
    fprintf(stderr, "error: %s\n%s\n", ls_error_message(), ls_error_help());
    exit(1);
  }
}

static void draw_a_cave(void) {
  LsPlan *plan;
  LsLevel *level;
  must(ls_plan_new("cave", "{\"size\": \"40x12\"}", &plan));
  must(ls_generate(plan, 7, &level));

  LsShape shape;
  must(ls_level_shape(level, &shape));
  uint8_t *tiles = (uint8_t *)malloc(shape.cells);
  must(ls_level_tiles(level, tiles, shape.cells));
  for (size_t cell = 0; cell < shape.cells; cell++) {
    putchar(tiles[cell] == LS_TILE_WALL ? '#' : '.');
    if ((cell + 1) % shape.width == 0) putchar('\n');
  }

  size_t count;
  must(ls_level_entity_count(level, &count));
  for (size_t index = 0; index < count; index++) {
    LsEntity entity;
    must(ls_level_entity(level, index, &entity));
    printf("%s at %d,%d\n", entity.kind, entity.x, entity.y);
  }

  free(tiles);
  ls_level_free(level);
  ls_plan_free(plan);
}

static LsLevel *make(const char *generator, const char *params, uint64_t seed) {
  LsPlan *plan;
  LsLevel *level;
  must(ls_plan_new(generator, params, &plan));
  must(ls_generate(plan, seed, &level));
  ls_plan_free(plan);
  return level;
}

static void check_and_export(const LsLevel *level) {
  bool is_proved;
  char *report;
  must(ls_check(level, &is_proved, &report));
  printf("%s\n", is_proved ? "proved" : report);
  ls_free(report);

  LsFiles *files;
  size_t count;
  must(ls_export(level, "tmx", "{}", &files));
  must(ls_files_count(files, &count));
  for (size_t index = 0; index < count; index++) {
    LsFile file;
    must(ls_files_get(files, index, &file));
    printf("%s is ready\n", file.name); // Write file.length bytes from file.bytes.
  }
  ls_files_free(files);
}

static void make_a_batch(void) {
  LsPlan *plan;
  must(ls_plan_new("cave", "{\"size\": 32}", &plan));

  LsShape shape;
  uint8_t *tiles;
  must(ls_batch(plan, 0, 100, &shape, &tiles));
  size_t floor = 0;
  for (size_t cell = 0; cell < 100 * shape.cells; cell++) floor += tiles[cell] == LS_TILE_FLOOR;
  printf("100 caves have %zu tiles of floor\n", floor);
  ls_free(tiles);

  ls_plan_free(plan);
}

static void solve_a_puzzle(void) {
  LsLevel *puzzle = make("puzzle", "{\"preset\": \"beginner\"}", 1);
  char *solution;
  must(ls_solve(puzzle, "", "{}", &solution));
  printf("%s\n", solution);
  ls_free(solution);
  ls_level_free(puzzle);
}

static void hunt(const LsLevel *level, int32_t x, int32_t y) {
  LsGuards *guards;
  must(ls_guards_new(level, "{\"guards\": 2}", 7, &guards));
  must(ls_guards_report(guards, x, y, LS_TOP)); // An alarm goes off.

  int32_t witness, captor = LS_NOBODY;
  while (captor == LS_NOBODY) {
    must(ls_guards_tick(guards, 50));
    must(ls_guards_witness(guards, x, y, LS_TOP, &witness));
    if (witness != LS_NOBODY) must(ls_guards_report(guards, x, y, LS_TOP));
    must(ls_guards_captor(guards, x, y, LS_TOP, &captor));

    LsStance stances[2];
    must(ls_guards_stances(guards, stances, 2)); // Draw them.
  }
  printf("caught by guard %d\n", captor);
  ls_guards_free(guards);
}

int main(void) {
  must(ls_threads_start(1)); // So that no thread is left for a leak checker to find.
  draw_a_cave();
  make_a_batch();
  solve_a_puzzle();

  LsLevel *cave = make("cave", "{\"size\": 20}", 3);
  LsEntity start;
  check_and_export(cave);
  must(ls_level_entity(cave, 0, &start));
  hunt(cave, start.x, start.y);
  ls_level_free(cave);

  ls_threads_stop();
  return 0;
}
