#include "ui/chooser.h"

#include "asset/image.h"
#include "gpu/target.h"
#include "io/file.h"
#include "ui/gui.h"

enum { MOST_FILE_BYTES = 16 << 20, WIDEST_PICTURE = 640, FONT_POINTS = 15, COLUMNS = 4 };

struct Chooser {
  Gui *gui;
  Text font;
  const Choice *choices;
  Texture *pictures;
  int count, current;
  bool has_moved, is_entered; /* By a key, since the last frame. */
};

static Texture load_picture(const char *path) {
  Text bytes = {0};
  Image whole = {0};
  Texture texture = {0};
  Report ignored = {0};
  LimitSet limits = limits_usual();
  if (file_read(path, MOST_FILE_BYTES, &bytes, &ignored) &&
      image_decode(&whole, (ImageFile){&bytes, path, &limits, MOST_FILE_BYTES}, true, &ignored)) {
    Image small = image_shrink(&whole, WIDEST_PICTURE, true);
    texture_fit(&texture,
                (TextureShape){small.width, small.height, .format = TEXELS_RGBA8, .mipmaps = true});
    texture_write_image(&texture, 0, small.rgba, 0);
    image_free(&small);
  }
  image_free(&whole);
  report_clear(&ignored);
  text_free(&bytes);
  return texture;
}

Chooser *chooser_create(Window *window, const Choice *choices, int count, const char *font) {
  Chooser *chooser = NEW(Chooser, 1);
  *chooser = (Chooser){.choices = choices, .pictures = NEW(Texture, count), .count = count};
  Report ignored = {0};
  file_read(font, MOST_FILE_BYTES, &chooser->font, &ignored);
  report_clear(&ignored);
  chooser->gui = gui_create((GuiClipboard){0},
                            (GuiFont){chooser->font.data, chooser->font.length, FONT_POINTS, 0});
  for (int i = 0; i < count; i++) chooser->pictures[i] = load_picture(choices[i].picture);
  window_set_title(window, "Choose a scene - Eelgrass");
  return chooser;
}

void chooser_destroy(Chooser *chooser) {
  for (int i = 0; i < chooser->count; i++) texture_free(&chooser->pictures[i]);
  gui_destroy(chooser->gui);
  text_free(&chooser->font);
  free(chooser->pictures);
  free(chooser);
}

typedef struct Seat {
  int row, column;
} Seat;

static Seat seat_of(const Chooser *chooser, int index) {
  Seat seat = {0};
  for (int i = 1; i <= index; i++) {
    bool starts_row = chooser->choices[i].heading || seat.column == COLUMNS - 1;
    seat = starts_row ? (Seat){seat.row + 1, 0} : (Seat){seat.row, seat.column + 1};
  }
  return seat;
}

static int index_below(const Chooser *chooser, int index, int rows) {
  Seat from = seat_of(chooser, index);
  for (int i = 0; i < chooser->count; i++) {
    Seat seat = seat_of(chooser, i);
    if (seat.row == from.row + rows && seat.column <= from.column) index = i;
  }
  return index;
}

static void take_key(Chooser *chooser, const char *key) {
  int across = (strcmp(key, "right") == 0 || strcmp(key, "tab") == 0) - (strcmp(key, "left") == 0),
      down = (strcmp(key, "down") == 0) - (strcmp(key, "up") == 0);
  if (chooser->count == 0) return;
  chooser->current = clamp_int(chooser->current + across, 0, chooser->count - 1);
  chooser->current = index_below(chooser, chooser->current, down);
  chooser->has_moved |= across || down;
  chooser->is_entered = strcmp(key, "enter") == 0;
}

void chooser_take_event(Chooser *chooser, const WindowEvent *event) {
  const InputEvent *input = &event->input;
  if (event->character) return;
  if (input->kind == INPUT_KEY) {
    if (input->down && !chooser->is_entered) take_key(chooser, input_key_name(input->code));
    gui_add_key(chooser->gui, input_key_name(input->code), input->down);
  } else if (input->kind == INPUT_WHEEL) {
    gui_add_wheel(chooser->gui, input->wheel);
  } else {
    gui_add_pointer(chooser->gui, input->pointer.x, input->pointer.y);
    if (input->kind == INPUT_BUTTON) gui_add_button(chooser->gui, input->code, input->down);
  }
}

int chooser_draw(Chooser *chooser, WindowSize size, const char *notice) {
  const double frame_seconds = 1.0 / 30;
  target_present(&(RenderTarget){0}, 0, 0);
  bool quits =
      gui_begin_frame(chooser->gui, size.width, size.height, size.scale, frame_seconds).is_unused;
  int chosen = quits ? CHOSE_TO_QUIT : chooser->is_entered ? chooser->current : CHOSE_NOTHING;
  gui_begin_page();
  gui_text(notice ? GUI_ERROR : GUI_DIM,
           notice
               ? notice
               : "Pick a scene, or drop one of your own on this window. Escape comes back here.");
  for (int i = 0; i < chooser->count; i++) {
    const Choice *choice = &chooser->choices[i];
    if (choice->heading) gui_label(GUI_ACCENT, choice->heading);
    if (seat_of(chooser, i).column) gui_same_line();
    GuiCard card = {choice->name,
                    choice->description,
                    chooser->pictures[i].id,
                    COLUMNS,
                    .is_current = i == chooser->current,
                    .is_sought = chooser->has_moved};
    if (gui_card(&card)) chosen = i;
  }
  gui_end_page();
  gui_end_frame(chooser->gui);
  chooser->has_moved = false;
  return chosen;
}
