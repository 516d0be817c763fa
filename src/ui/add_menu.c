#include "ui/add_menu.h"

#include "ui/gui.h"
#include "ui/search.h"

enum { LIST_WIDTH = 380, LIST_ROWS = 20 };

/* A type is also found by its description. */
static bool matches(const AddMenu *menu, const Offer *offer) {
  char *words = text_format("%s %s %s", offer->title, offer->type->name,
                            offer->file     ? offer->file
                            : offer->preset ? ""
                                            : offer->type->doc);
  bool does = search_matches(menu->search, words);
  free(words);
  return does;
}

/* Returns the one that Enter would add: the first that is found by its title, or else the first. */
static const Offer *best_match(const AddMenu *menu) {
  const Offer *best = NULL;
  ARRAY_EACH (offer, &menu->offers) {
    if (search_matches(menu->search, offer->title)) return offer;
    if (!best && matches(menu, offer)) best = offer;
  }
  return best;
}

static void draw_offer(AddMenu *menu, const Offer *offer, bool is_best) {
  bool is_kind = offer->preset || offer->file;
  const char *remark = !is_kind          ? offer->type->doc
                       : offer->file     ? offer->file
                       : menu->search[0] ? offer->type->name
                                         : NULL;
  gui_push_number((int)(offer - menu->offers.items));
  if (gui_entry(&(GuiEntry){offer->title, remark, GUI_PLAIN, is_best, is_kind, .columns = 1}))
    menu->chosen = offer;
  if (gui_is_hovered() && !is_kind) gui_tooltip(offer->type->doc);
  gui_pop_id();
}

void add_menu_draw(AddMenu *menu, const World *world) {
  bool is_new = false;
  if (!gui_begin_popup("offers", gui_button(ADD_BUTTON, true), &is_new)) return;
  if (is_new) {
    offers_free(&menu->offers);
    *menu = (AddMenu){.offers = offers_list(world)};
  }
  gui_fill_width();
  bool entered =
      gui_search(menu->search, sizeof menu->search, "Search, such as palm or boat", is_new);
  const Offer *best = menu->search[0] ? best_match(menu) : NULL;
  if (entered) menu->chosen = best;
  gui_begin_list("offers", LIST_WIDTH, LIST_ROWS + 0.5);
  ARRAY_EACH (offer, &menu->offers) {
    if (matches(menu, offer)) draw_offer(menu, offer, offer == best);
  }
  if (menu->search[0] && !best) gui_text(GUI_DIM, "Nothing has those words.");
  gui_end_region(false);
  if (menu->chosen) gui_close_popup();
  gui_end_popup();
}
