// Prints the fingerprint for each line of generator, parameters and seed on stdin.

#include "expect.h"

int main(void) {
  char line[1 << 14], fingerprint[LS_FINGERPRINT_LENGTH];
  while (fgets(line, sizeof line, stdin)) {
    const char *generator = strtok(line, "\t"), *params = strtok(NULL, "\t");
    uint64_t seed;
    OK(ls_seed(strtok(NULL, "\n"), &seed));
    LsLevel *level = make(generator, params, seed);
    OK(ls_level_fingerprint(level, fingerprint, sizeof fingerprint));
    puts(fingerprint);
    ls_level_free(level);
  }
  return 0;
}
