/* zstd FILE...: compresses each file at four levels, and decompresses it. */
#include "zstd.h"
#include "driver.h"

int main(int argc, char **argv) {
  static const int levels[] = {1, 3, 5, 7};
  ZSTD_CCtx *context = ZSTD_createCCtx();
  for (int i = 1; i < argc; i++) {
    size_t size;
    char *data = read_file(argv[i], &size);
    size_t room = ZSTD_compressBound(size);
    char *packed = malloc(room), *back = malloc(size);
    for (int j = 0; j < 4; j++) {
      size_t used =
          ZSTD_compressCCtx(context, packed, room, data, size, levels[j]);
      require(!ZSTD_isError(used), "compress");
      require(ZSTD_decompress(back, size, packed, used) == size &&
                  !memcmp(back, data, size),
              "round trip");
      printf("%zu %llx\n", used, checksum(packed, used));
    }
    free(data), free(packed), free(back);
  }
}
