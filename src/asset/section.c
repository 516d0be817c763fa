/* The cut through the triangles is drawn on a grid, which closes small gaps, and the grid is
 * flooded from its edge. That tells which pieces of the cut belong to what is left, and the contour
 * is then measured from those pieces themselves. */
#include "asset/section.h"

#include "asset/underside.h"

enum { SIDE = SECTION_SIDE, CELLS = SIDE * SIDE, OUTSIDE = 1 };

typedef struct Segment {
  Vec3 from, to;
} Segment;

typedef struct Section {
  const Mesh *mesh;
  double y;
  Vec2 cell; /* Its size. */
  ARRAY(Segment) cut;
  bool walls[CELLS];
  int things[CELLS], queue[CELLS]; /* The first is 0, OUTSIDE, or the number of a thing. */
} Section;

/* The grid has a free cell all round the bounds. */
static int cell_at(const Section *section, Vec3 at) {
  return (int)clamp((at.z - section->mesh->low.z) / section->cell.y + 1, 1, SIDE - 2) * SIDE +
         (int)clamp((at.x - section->mesh->low.x) / section->cell.x + 1, 1, SIDE - 2);
}

static void add_segment(Section *section, Segment segment) {
  Vec3 way = vec3_sub(segment.to, segment.from);
  int steps = 1 + (int)(2 * greater(fabs(way.x) / section->cell.x, fabs(way.z) / section->cell.y));
  for (int i = 0; i <= steps; i++)
    section->walls[cell_at(section, vec3_step(segment.from, way, (double)i / steps))] = true;
  ARRAY_PUSH(&section->cut, segment);
}

static void cut_triangles(Section *section) {
  const Mesh *mesh = section->mesh;
  for (int first = 0; first < mesh->triangle_index_count; first += 3) {
    Vec3 ends[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
      const float *a = mesh->vertices.items[mesh->indices.items[first + i]].position,
                  *b = mesh->vertices.items[mesh->indices.items[first + (i + 1) % 3]].position;
      if ((a[1] > section->y) != (b[1] > section->y))
        ends[count++] =
            vec3_mix(get_vec3(a), get_vec3(b), (section->y - a[1]) / ((double)b[1] - a[1]));
    }
    if (count == 2) add_segment(section, (Segment){ends[0], ends[1]});
  }
}

/* Leaves the cells in the queue, and returns how many they are. */
static int flood(Section *section, int from, int thing) {
  int count = 0;
  section->things[section->queue[count++] = from] = thing;
  for (int done = 0; done < count; done++) {
    int at = section->queue[done];
    const int beside[4] = {at - 1, at + 1, at - SIDE, at + SIDE};
    for (int i = 0; i < 4; i++) {
      int next = beside[i];
      if (next >= 0 && next < CELLS && !section->things[next] &&
          !(thing == OUTSIDE && section->walls[next]))
        section->things[section->queue[count++] = next] = thing;
    }
  }
  return count;
}

static int choose_thing(Section *section, const Region *wanted) {
  int best = 0, most = 0, thing = OUTSIDE;
  flood(section, 0, OUTSIDE);
  for (int at = 0; at < CELLS; at++) {
    if (section->things[at]) continue;
    int count = flood(section, at, ++thing), worth = 0;
    for (int i = 0; i < count; i++)
      worth += wanted->cells[section->queue[i]] && !section->walls[section->queue[i]];
    if (worth > most) best = thing, most = worth;
  }
  return best;
}

/* The least and the greatest z of the cut. They are equal where it has none. */
static Vec2 sides_at(const Section *section, double x) {
  Vec2 sides = {INFINITY, -INFINITY};
  ARRAY_EACH (each, &section->cut) {
    if ((each->from.x > x) == (each->to.x > x)) continue;
    double z = mix(each->from.z, each->to.z, (x - each->from.x) / (each->to.x - each->from.x));
    sides = (Vec2){lesser(sides.x, z), greater(sides.y, z)};
  }
  double middle = section->cut.items[0].from.z;
  return sides.x <= sides.y ? sides : (Vec2){middle, middle};
}

/* Where it first grows to this breadth, coming in from an end. A rudder is thinner. */
static double find_end(const Section *section, double end, double middle, double breadth) {
  for (int i = 0; i < 14; i++) {
    double x = (end + middle) / 2;
    Vec2 sides = sides_at(section, x);
    *(sides.y - sides.x >= breadth ? &middle : &end) = x;
  }
  return middle;
}

static double station_x(const Contour *contour, int station) {
  return mix(contour->first_x, contour->last_x,
             0.5 - 0.5 * cos(PI * station / (CONTOUR_STATIONS - 1)));
}

/* A gap in the water outside a hull is hard to see, and a sliver of it inside is not. So each side
 * moves out, up to `most`, by as much as the cut bulges between its stations. */
static void take_in_bulges(Contour *contour, const Section *section, double most) {
  const int samples = 6;
  double bulges[CONTOUR_STATIONS + 1][2] = {{0}};
  for (int i = 1; i < CONTOUR_STATIONS; i++) {
    for (int sample = 1; sample < samples; sample++) {
      double share = (double)sample / samples;
      Vec2 sides = sides_at(section, mix(station_x(contour, i - 1), station_x(contour, i), share));
      const float *before = contour->sides[i - 1], *after = contour->sides[i];
      bulges[i][0] = greater(bulges[i][0], mix(before[0], after[0], share) - sides.x);
      bulges[i][1] = greater(bulges[i][1], sides.y - mix(before[1], after[1], share));
    }
  }
  for (int i = 0; i < CONTOUR_STATIONS; i++)
    for (int side = 0; side < 2; side++)
      contour->sides[i][side] +=
          (float)((side ? 1 : -1) *
                  lesser(greater(bulges[i][side], bulges[i + 1][side]) + most / 6, most));
}

static Contour measure(const Section *section) {
  const double thinnest = 0.03, most_bulge = 0.014; /* Of its whole breadth. */
  Box box = BOX_EMPTY;
  ARRAY_EACH (each, &section->cut) box = box_with(box_with(box, each->from), each->to);
  double middle = box_middle(box).x, breadth = thinnest * (box.high.z - box.low.z),
         first = find_end(section, box.low.x, middle, breadth),
         last = find_end(section, box.high.x, middle, breadth), before = first, broad = 0;
  Contour contour = {(float)section->y, (float)first, (float)last, .area = 0};
  for (int i = 0; i < CONTOUR_STATIONS; i++) {
    double x = station_x(&contour, i);
    Vec2 sides = sides_at(section, x);
    contour.sides[i][0] = (float)sides.x, contour.sides[i][1] = (float)sides.y;
    contour.area += (float)((x - before) * (broad + sides.y - sides.x) / 2);
    before = x, broad = sides.y - sides.x;
  }
  take_in_bulges(&contour, section, most_bulge * (box.high.z - box.low.z));
  return contour;
}

/* The area of a thing that has some of the mesh under it. */
static double floored_area(const Section *section, int thing) {
  const Mesh *mesh = section->mesh;
  const Underside *underside = mesh_underside(mesh);
  int count = 0;
  for (int at = 0; at < CELLS; at++) {
    if (section->things[at] != thing) continue;
    int row = (at / SIDE - 1) * UNDERSIDE_SIDE / (SIDE - 2),
        column = (at % SIDE - 1) * UNDERSIDE_SIDE / (SIDE - 2);
    count += section->walls[at] || underside->heights[row][column] <= section->y;
  }
  return count * section->cell.x * section->cell.y;
}

Contour section_contour(const Mesh *mesh, double y, const Region *wanted, Region *found) {
  const double least_fit = 0.85;
  Section *section = NEW(Section, 1);
  section->mesh = mesh, section->y = y;
  section->cell =
      (Vec2){(mesh->high.x - mesh->low.x) / (SIDE - 2), (mesh->high.z - mesh->low.z) / (SIDE - 2)};
  cut_triangles(section);
  int thing = choose_thing(section, wanted);
  for (int i = section->cut.count - 1; i >= 0; i--)
    if (section->things[cell_at(section, section->cut.items[i].from)] != thing)
      ARRAY_REMOVE(&section->cut, i);
  Contour contour = section->cut.count ? measure(section) : (Contour){.y = (float)y};
  if (floored_area(section, thing) < least_fit * contour.area) contour.area = 0;
  for (int at = 0; found && at < CELLS; at++) found->cells[at] = section->things[at] == thing;
  ARRAY_FREE(&section->cut);
  free(section);
  return contour;
}

/* hull_holds in shaders/lib/hulls.glsl does the same between two contours. */
bool contour_holds(const Contour *contour, double x, double z) {
  const double step = PI / (CONTOUR_STATIONS - 1);
  double cosine = 1 - 2 * (x - contour->first_x) / (contour->last_x - contour->first_x);
  if (!(fabs(cosine) < 1)) return false;
  int i = clamp_int((int)(acos(cosine) / step), 0, CONTOUR_STATIONS - 2);
  double share = (cos(i * step) - cosine) / (cos(i * step) - cos((i + 1) * step));
  return z > mix(contour->sides[i][0], contour->sides[i + 1][0], share) &&
         z < mix(contour->sides[i][1], contour->sides[i + 1][1], share);
}
