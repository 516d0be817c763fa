#include "objects/water/caustics.h"

static const double FEWEST_SAMPLES = 2.4; /* To a wavelength. Shorter waves would alias. */
static const double FINEST_REFINED = 2.5; /* Texels to a cell of the mesh. */
/* Above the deepest slice the light is less sharp, and the mesh's cells are this much wider. */
static const double SHALLOW_CELL = 1.8;
/* The mesh is copies of a strip this many cells wide, so that it can grow without being rebuilt. */
enum { STRIP = 8 };
static const DrawState ADDING = {.blend = BLEND_ADD};

Vec3 caustics_refract(Vec3 sun) {
  double x = sun.x / WATER_INDEX, z = sun.z / WATER_INDEX;
  return (Vec3){x, sqrt(1 - x * x - z * z), z};
}

static void want_rays(Frame *frame, Programs *programs, int slot, const CausticJob *job) {
  char defines[96];
  snprintf(defines, sizeof defines, "%s RIPPLES=%d%s%s", job->is_chop ? CHOP_WORD : "",
           job->ripple_layers, job->residual ? " RESIDUAL" : "",
           slot == REFINED_RAYS && job->mode == CAUSTICS_FULL ? " REFINE" : "");
  frame_want_plain(frame, programs, slot,
                   job->mode == CAUSTICS_SINGLE
                       ? (ProgramName){.fragment = "water/caustic_single.frag", .defines = defines}
                       : (ProgramName){"water/caustic_full.vert", "water/caustic_full.frag",
                                       .defines = defines});
}

void caustics_programs(Frame *frame, Programs *programs, const CausticJob *job) {
  if (job->ripple_layers)
    frame_want_plain(frame, programs, RIPPLE_SLOPES,
                     (ProgramName){.fragment = "water/ripple_slopes.frag"});
  if (job->mode == CAUSTICS_OFF) return;
  want_rays(frame, programs, RAYS, job);
  if (job->refine) want_rays(frame, programs, REFINED_RAYS, job);
  char defines[32];
  snprintf(defines, sizeof defines, "TAPS=%d QUALITY=%d", job->blur_taps,
           job->lean ? QUALITY_LOW : QUALITY_HIGH);
  frame_want_plain(frame, programs, BLUR_RAYS,
                   (ProgramName){.fragment = "water/caustic_blur.frag", .defines = defines});
}

/* How far from its place under flat water a ray can land. Tilting the surface by s turns the ray by
 * s (1 - cos i / (n cos t)). Many waves almost never add up to their whole slope. */
static double stray_of(const CausticJob *job, double depth) {
  double slope = 0, variance = 0, orbit = 0;
  for (const WaveTerm *term = job->waves.terms; term < job->waves.terms + job->waves.count;
       term++) {
    slope += term->amplitude * term->k;
    variance += pow(term->amplitude * term->k, 2) / 4; /* Along one axis. */
    orbit += term->amplitude;
  }
  /* The steepest ripples are rare. */
  double ripple_slope = fmin(job->ripples->steepest, 0.3);
  double down = caustics_refract(job->sun).y,
         turn = (1 - job->sun.y / (WATER_INDEX * down)) / (down * down);
  return orbit / down + (depth + orbit) * (fmin(slope, 4 * sqrt(variance)) + ripple_slope) * turn;
}

static double shortest_of(WaveSet waves) {
  double shortest = INFINITY;
  for (int i = 0; i < waves.count; i++)
    if (waves.terms[i].amplitude > 0) shortest = fmin(shortest, TAU / waves.terms[i].k);
  return shortest;
}

static bool blur(Frame *frame, const Programs *programs, const CausticMaps *maps,
                 const CausticJob *job) {
  const Program *program = frame_use(frame, programs, BLUR_RAYS);
  if (!program) return false;
  /* The sun's disc lands as an ellipse. It is never let shrink under a texel, where it would alias.
   */
  double down = caustics_refract(job->sun).y, least = 0.7 / job->texels;
  double across = SUN_RADIUS / WATER_INDEX * job->depth / down / job->size,
         along = across * job->sun.y / (down * down);
  Vec3 azimuth = vec3_unit((Vec3){job->sun.x, 0, job->sun.z}, (Vec3){1, 0, 0});
  across = fmax(across, least), along = fmax(along, least);
  target_use_part(&maps->light, job->layer, ATTACHMENT_COLOR);
  program_texture(program, "u_rays", &maps->rays.colors[0]);
  program_vec4(program, "u_disc", azimuth.x * along, azimuth.z * along, -azimuth.z * across,
               azimuth.x * across);
  frame_cover_screen(frame, (DrawState){0});
  return true;
}

/* In parts, so that a software renderer fills one while it transforms the next. */
static void draw_mesh(const Frame *frame, const Program *program, const Geometry *strip,
                      Vec2 center, double extent, double cell) {
  _Static_assert((int)STRIP <= GRID_BAND, "a strip's triangles go row by row");
  const int cells = ((int)ceil(extent / cell) + STRIP + 1) / STRIP * STRIP,
            parts = cells > 256 ? 4 : 2;
  program_vec4(program, "u_mesh", -cells * cell / 2 - remainder(center.x, cell),
               -cells * cell / 2 - remainder(center.y, cell), cell, STRIP);
  int indices = strip->index_count / strip->rows * cells / parts;
  for (int part = 0; part < parts; part++) {
    geometry_draw_part(strip, ADDING, part * indices, indices, cells / STRIP);
    frame_share_work(frame);
  }
}

static bool fit_maps(const Frame *frame, CausticMaps *maps, const CausticJob *job) {
  const Capabilities *can = device_capabilities();
  TextureShape rays = {job->texels, job->texels, .format = TEXELS_RGBA16F, .repeats = true},
               light = rays;
  /* This is quicker to add to in software. */
  if (job->slices == 1 && can->blends_floats && can->filters_floats) rays.format = TEXELS_R32F;
  light.layers = job->layers;
  light.mipmaps = true;
  light.one_level = job->lean;
  if (job->lean) light.format = TEXELS_RGBA8;
  return frame_fit(frame, &maps->rays, (TargetShape){.color = rays}) &&
         frame_fit(frame, &maps->light, (TargetShape){.color = light});
}

bool caustics_render(Frame *frame, const Programs *programs, CausticMaps *maps,
                     const CausticJob *job) {
  if (!fit_maps(frame, maps, job)) return false;
  /* The mesh is fixed to the world, and sized in steps, so that its facets do not crawl. */
  double cell = fmin(shortest_of(job->waves) / job->cells_per_wave, job->size / 16),
         extent = job->size + 2 * stray_of(job, job->depth);
  cell = fmin(cell, job->ripples->finest_cell * 6 / job->cells_per_wave);
  if (extent / cell > job->most_cells) cell = exp2(ceil(4 * log2(extent / job->most_cells)) / 4);
  if (job->mode == CAUSTICS_FULL)
    geometry_fit_grid(&maps->mesh, STRIP, job->most_cells + 2 * STRIP, 0);

  target_use(&maps->rays);
  target_clear(&maps->rays, ATTACHMENT_COLOR, NULL);
  /* Facets of a texel or two are lost in the blur, and solving within them would add nothing. */
  bool drawn = true, refine = job->refine && cell > FINEST_REFINED * job->size / job->texels;
  for (int slice = 0; drawn && slice < job->slices; slice++) {
    const Program *program =
        frame_use(frame, programs, refine && slice == job->slices - 1 ? REFINED_RAYS : RAYS);
    drawn = program != NULL;
    if (!drawn) break;
    double depth = job->depth * (slice + 1) / job->slices, texel = job->size / job->texels;
    /* Where rays fold, one texel can catch any amount of light. A line one texel wide holds about
     * this much. */
    double brightest = clamp(0.35 / texel, 6, 400);
    double own_cell = slice < job->slices - 1 ? SHALLOW_CELL * cell : cell;
    wave_block_write(&maps->waves, job->waves, job->center, job->time,
                     FEWEST_SAMPLES * (job->mode == CAUSTICS_FULL ? own_cell : texel));
    ripple_map_bind(job->ripples, program, job->center);
    program_block(program, "WavesBlock", &maps->waves);
    program_vec3(program, "u_sun", job->sun);
    program_vec2(program, "u_steps", job->bisections, job->newton_steps);
    program_vec4(program, "u_map", job->size / 2, depth, stray_of(job, depth), brightest);
    program_vec4(program, "u_channel", slice == 0, slice == 1, slice == 2, slice == 3);
    if (job->mode == CAUSTICS_FULL) {
      draw_mesh(frame, program, &maps->mesh, job->center, extent, own_cell);
    } else {
      frame_cover_screen(frame, ADDING);
    }
  }
  return drawn && blur(frame, programs, maps, job);
}

void caustics_free(CausticMaps *maps) {
  target_free(&maps->rays);
  target_free(&maps->light);
  geometry_free(&maps->mesh);
  block_free(&maps->waves);
}
