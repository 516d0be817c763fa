#include "base/random.h"
#include "objects/text/text.h"
#include "render/frame.h"

typedef struct TextDrawing {
  Texture texture;
  uint64_t shown; /* A hash of the lettering that it holds. */
  Geometry quad;
  bool has_warned;
} TextDrawing;

static void clear(void *state) {
  texture_free(&((TextDrawing *)state)->texture);
  geometry_free(&((TextDrawing *)state)->quad);
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  (void)object;
  frame_want_plain(frame, list, 0,
                   (ProgramName){.vertex = "text/text.vert", .fragment = "text/text.frag"});
}

static void update_texture(Frame *frame, Drawing *drawing, const Lettering *lettering) {
  TextDrawing *kept = drawing->state;
  uint64_t hash = hash_bytes(hash_string(hash_string(0, lettering->text), lettering->family),
                             (double[]){lettering->size, lettering->width, lettering->align},
                             3 * sizeof(double));
  if (hash == kept->shown) return;
  kept->shown = hash;
  Coverage coverage = lettering_draw(frame_fonts(frame), lettering);
  if (!coverage.pixels) {
    report_error(frame_report(frame), drawing->object->place,
                 "the system has no font to draw \"%s\" with; install one, such as DejaVu",
                 drawing->object->name);
    return;
  }
  if (coverage.missing && !kept->has_warned)
    report_warning(
        drawing->object->place,
        "no font has the character U+%04X of \"%s\"; install one that does, such as Noto",
        (unsigned)coverage.missing, drawing->object->name);
  kept->has_warned |= coverage.missing != 0;
  texture_fit(
      &kept->texture,
      (TextureShape){.width = coverage.width, .height = coverage.height, .format = TEXELS_R8});
  texture_write(&kept->texture, (TexelBox){.width = coverage.width, .height = coverage.height},
                coverage.pixels);
  free(coverage.pixels);
}

static void draw(Frame *frame, Drawing *drawing) {
  const TextParams *params = drawing->object->params;
  TextDrawing *kept = drawing->state;
  const View *view = &frame->view;
  if (params->opacity == 0 || !params->text.text[0]) return;
  double size = fmin(params->size * view->height, 2048), blur = 0.09 * size + 0.5;
  Lettering lettering = {.text = params->text.text,
                         .family = params->font.text,
                         .size = size,
                         .width = params->width * view->width,
                         .align = params->align / 2.0,
                         .margin = (int)(2 * blur) + 2};
  lettering.most_side =
      (int)fmin(fmax(fmax(view->width, view->height) + 2 * lettering.margin + 2, 4096),
                device_capabilities()->most_side);
  update_texture(frame, drawing, &lettering);
  const Program *program = kept->texture.id ? frame_use(frame, &drawing->programs, 0) : NULL;
  if (!program) return;

  /* On whole pixels, so that the letters stay sharp. */
  double width = kept->texture.shape.width, height = kept->texture.shape.height;
  double left = round(params->place.x * view->width - lettering.margin -
                      (width - 2 * lettering.margin) * lettering.align),
         top = round(params->place.y * view->height - height / 2);
  program_vec4(program, "u_box", left / view->width, top / view->height, width / view->width,
               height / view->height);
  program_texture(program, "u_letters", &kept->texture);
  program_vec4(program, "u_ink", linear_to_srgb(params->color.r), linear_to_srgb(params->color.g),
               linear_to_srgb(params->color.b), params->opacity);
  program_vec4(program, "u_shadow", blur / width, blur / height, params->shadow, params->backing);
  geometry_fit_grid(&kept->quad, 1, 1, 0);
  geometry_draw(&kept->quad, frame->state, 1, NULL);
}

const DrawType text_draw_type = {.type = &text_type,
                                 .state_size = sizeof(TextDrawing),
                                 .clear = clear,
                                 .programs = programs,
                                 .phases = {[PHASE_OVERLAY] = draw}};
