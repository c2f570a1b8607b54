// Hints and renders the Latin glyphs of a font.
#include <freetype/freetype.h>

int main(int Count, char **Args) {
  FT_Library Library;
  FT_Face Face;
  if (FT_Init_FreeType(&Library) || FT_New_Face(Library, Args[1], 0, &Face))
    return 1;
  int Modes[] = {0, FT_LOAD_FORCE_AUTOHINT, FT_LOAD_TARGET_MONO};
  for (int Size = 10; Size < 40; Size += 2) {
    FT_Set_Pixel_Sizes(Face, 0, Size);
    for (int Code = 32; Code < 400; ++Code)
      FT_Load_Char(Face, Code, FT_LOAD_RENDER | Modes[Size % 3]);
  }
}
