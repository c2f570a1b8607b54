/* bzip2 FILE...: compresses each file, and decompresses it. */
#include "bzlib.h"
#include "driver.h"

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    size_t size;
    char *data = read_file(argv[i], &size);
    unsigned used = size + size / 100 + 600, restored = size;
    char *packed = malloc(used), *back = malloc(size);
    require(!BZ2_bzBuffToBuffCompress(packed, &used, data, size, 9, 0, 0),
            "compress");
    require(!BZ2_bzBuffToBuffDecompress(back, &restored, packed, used, 0, 0) &&
                restored == size && !memcmp(back, data, size),
            "round trip");
    printf("%u %llx\n", used, checksum(packed, used));
    free(data), free(packed), free(back);
  }
}
