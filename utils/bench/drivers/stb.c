/* stb IMAGE FONT SOUND: decodes a PNG and takes it through JPEG, draws glyphs,
 * and decodes Ogg Vorbis. */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include "driver.h"
#include "stb_image.h"
#include "stb_image_write.h"
#include "stb_truetype.h"
#include "stb_vorbis.h"

static unsigned char jpeg[1 << 22];
static size_t jpeg_size;

static void append(void *unused, void *data, int size) {
  require(jpeg_size + size <= sizeof jpeg, "room for the JPEG");
  memcpy(jpeg + jpeg_size, data, size);
  jpeg_size += size;
}

static void convert_image(const char *path) {
  int width, height, channels;
  unsigned char *pixels = stbi_load(path, &width, &height, &channels, 3);
  require(pixels && stbi_write_jpg_to_func(append, NULL, width, height, 3,
                                           pixels, 85),
          path);
  pixels =
      stbi_load_from_memory(jpeg, jpeg_size, &width, &height, &channels, 3);
  require(pixels != NULL, "decode the JPEG");
  printf("image %llx\n", checksum(pixels, (size_t)width * height * 3));
}

static void draw_glyphs(const char *path) {
  size_t size;
  stbtt_fontinfo font;
  require(stbtt_InitFont(&font, (unsigned char *)read_file(path, &size), 0),
          path);
  float scale = stbtt_ScaleForPixelHeight(&font, 24);
  unsigned long long sum = 0;
  for (int letter = ' '; letter < 0x800; letter++) {
    int width, height;
    unsigned char *bitmap = stbtt_GetCodepointBitmap(
        &font, scale, scale, letter, &width, &height, NULL, NULL);
    sum += checksum(bitmap, (size_t)width * height);
    stbtt_FreeBitmap(bitmap, NULL);
  }
  printf("font %llx\n", sum);
}

static void decode_sound(const char *path) {
  int channels, rate;
  short *samples;
  int count = stb_vorbis_decode_filename(path, &channels, &rate, &samples);
  require(count > 0, path);
  printf("sound %llx\n", checksum(samples, sizeof *samples * count * channels));
}

int main(int argc, char **argv) {
  require(argc == 4, "usage: stb IMAGE FONT SOUND");
  convert_image(argv[1]);
  draw_glyphs(argv[2]);
  decode_sound(argv[3]);
}
