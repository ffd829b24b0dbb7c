/* Makes the example levels' models and pictures: `sculpt-models FOLDER`.
 *
 * It uses nothing but exactly rounded arithmetic, so every machine writes the same bytes. */

#include "writers.h"

#include <math.h>

#define STONE 0x8d8a94
#define FLOOR 0x7c7a82
#define MORTAR 0x35333c
#define IRON 0x4a4c55
#define WOOD 0x8a5a33
#define GOLD 0xffcb47

#define FLAME_SIDE 48
#define FLAME_COLUMNS 4
#define FLAME_ROWS 2

typedef struct
{
  GArray *vertices, *indices;
  guint32 noise;
  double origin[3], axes[3][3]; /* where the next piece goes */
  gboolean torchlit;
} Clay;

/* Where the dungeon has its torches. */
static const double torches[][3] = { { -3.5, 2.6, -4.4 }, { 3.5, 2.6, -4.4 }, { -6.4, 2.6, -2 }, { -6.4, 2.6, 2.5 } };

static double
next_noise (Clay *clay)
{
  clay->noise = clay->noise * 1664525 + 1013904223;
  return clay->noise / 2147483648.0 - 1;
}

/* The sine and cosine of a number of turns, by halving the angle until a short series will do. */
static void
turn (double turns, double *sine, double *cosine)
{
  double x = 2 * G_PI * turns / 64;

  *sine = x * (1 - x * x / 6 * (1 - x * x / 20));
  *cosine = sqrt (1 - *sine * *sine);
  for (int i = 0; i < 6; i++)
    {
      double doubled = 2 * *sine * *cosine;

      *cosine = *cosine * *cosine - *sine * *sine;
      *sine = doubled;
    }
}

/* Puts the next pieces at a place, turned about one axis. */
static void
place (Clay *clay, double x, double y, double z, int axis, double turns)
{
  int u = (axis + 1) % 3, v = (axis + 2) % 3;

  memcpy (clay->origin, (double[]){ x, y, z }, sizeof clay->origin);
  memset (clay->axes, 0, sizeof clay->axes);
  clay->axes[axis][axis] = 1;
  turn (turns, &clay->axes[u][v], &clay->axes[u][u]);
  clay->axes[v][u] = -clay->axes[u][v];
  clay->axes[v][v] = clay->axes[u][u];
}

static void
add_vertex (Clay *clay, double x, double y, double z, guint32 color, double shade)
{
  static const double firelight[] = { 2.6, 1.25, 0.25 };
  Vertex vertex = { .color[3] = G_MAXUINT16 };
  double warmth = 0;

  for (int i = 0; i < 3; i++)
    vertex.position[i] =
        round (4096 * (clay->origin[i] + x * clay->axes[0][i] + y * clay->axes[1][i] + z * clay->axes[2][i])) / 4096;
  for (gsize torch = 0; clay->torchlit && torch < G_N_ELEMENTS (torches); torch++)
    {
      double squares = 0;

      for (int i = 0; i < 3; i++)
        squares += (vertex.position[i] - torches[torch][i]) * (vertex.position[i] - torches[torch][i]);
      warmth += 1 / (1 + 0.55 * squares + 0.01 * squares * squares);
    }
  for (int i = 0; i < 3; i++)
    {
      double channel = (color >> (16 - 8 * i) & 0xff) / 255.0;

      vertex.color[i] =
          G_MAXUINT16 * MIN (channel * channel * shade * ((clay->torchlit ? 0.6 : 1) + warmth * firelight[i]), 1);
    }
  g_array_append_val (clay->vertices, vertex);
}

static void
add_triangle (Clay *clay, guint a, guint b, guint c)
{
  g_array_append_vals (clay->indices, (guint16[]){ a, b, c }, 3);
}

/* Joins the last rings of vertices to each other, and closes both ends. */
static void
skin (Clay *clay, guint sides, guint rings)
{
  guint first = clay->vertices->len - sides * rings, top = clay->vertices->len - sides;

  for (guint i = first; i < top; i++)
    {
      guint next = (i - first + 1) % sides == 0 ? i + 1 - sides : i + 1;

      add_triangle (clay, i, next, next + sides);
      add_triangle (clay, i, next + sides, i + sides);
    }
  for (guint i = 2; i < sides; i++)
    {
      add_triangle (clay, first, first + i, first + i - 1);
      add_triangle (clay, top, top + i - 1, top + i);
    }
}

/* A block that stands at a place, and whose top is smaller by @taper all round. */
static void
block (Clay *clay, double x, double y, double z, double width, double height, double depth, double taper, guint32 color)
{
  double shade = 1 + 0.22 * next_noise (clay);

  for (int top = 0; top < 2; top++)
    for (int corner = 0; corner < 4; corner++)
      add_vertex (clay, x + (corner == 1 || corner == 2 ? 1 : -1) * (width / 2 - top * taper), y + top * height,
                  z + (corner < 2 ? 1 : -1) * (depth / 2 - top * taper), color, shade * (top ? 1 : 0.8));
  skin (clay, 4, 2);
}

/* Turns an outline about Y. It is pairs of a radius and a height, from the bottom. */
#define LATHE(clay, sides, color, ...)                                                                                 \
  lathe (clay, sides, color, (double[]){ __VA_ARGS__ }, G_N_ELEMENTS (((double[]){ __VA_ARGS__ })) / 2)

static void
lathe (Clay *clay, int sides, guint32 color, const double *outline, int rings)
{
  double sine, cosine;

  for (int ring = 0; ring < rings; ring++)
    for (int side = 0; side < sides; side++)
      {
        turn ((side + 0.5) / sides, &sine, &cosine);
        add_vertex (clay, outline[2 * ring] * sine, outline[2 * ring + 1], outline[2 * ring] * cosine, color, 1);
      }
  skin (clay, sides, rings);
}

/* Courses of stones along X, with a gap of @door on either side of the middle. */
static void
build_wall (Clay *clay, double length, double door)
{
  for (int course = 0; course < 8; course++)
    for (int stone = -(course % 2); stone < length; stone++)
      {
        double from = MAX (stone + course % 2 * 0.5, 0) - length / 2;
        double to = MIN (stone + course % 2 * 0.5 + 1, length) - length / 2, gap = course < 5    ? door
                                                                                   : course == 5 ? 0.6 * door
                                                                                                 : 0;

        from = from + to > 0 && gap > 0 ? MAX (from, gap) : from;
        to = from + to <= 0 && gap > 0 ? MIN (to, -gap) : to;
        if (to - from < 0.1 || (course == 7 && next_noise (clay) > 0.3))
          continue;
        block (clay, (from + to) / 2, course * 0.5, 0, to - from, 0.48, 0.42, 0, MORTAR);
        block (clay, (from + to) / 2, course * 0.5 + 0.02, 0.025 * next_noise (clay), to - from - 0.04, 0.47, 0.56,
               0.015, STONE);
      }
}

static void
make_hall (Clay *clay)
{
  clay->torchlit = TRUE;
  block (clay, -0.3, -0.4, -0.3, 14.7, 0.33, 10.7, 0, MORTAR);
  for (int x = 0; x < 14; x++)
    for (int z = 0; z < 10; z++)
      block (clay, x - 6.5, -0.07, z - 4.5, 0.98, 0.07, 0.98, 0.035, FLOOR);

  place (clay, 0, 0, -5.25, 1, 0);
  build_wall (clay, 14, 1.1);
  block (clay, 0, 0, -0.2, 2.4, 3.1, 0.1, 0, 0x0c0b10);
  for (int stone = 0; stone < 9; stone++)
    {
      place (clay, 0, 1.9, -5.2, 2, (stone - 4) / 17.0);
      block (clay, 0, 1.05, 0, 0.4, stone == 4 ? 0.6 : 0.45, 0.75, -0.03, 0xa9a4a8);
    }
  place (clay, 0, 0, -5.2, 1, 0);
  for (int stone = 0; stone < 6; stone++)
    block (clay, stone % 2 == 0 ? -1.28 : 1.28, (stone - stone % 2) * 0.3, 0, 0.46, 0.58, 0.78, 0.01, 0xa9a4a8);

  place (clay, -7.25, 0, 0, 1, 0.25);
  build_wall (clay, 10, 0);
  for (int pillar = 0; pillar < 3; pillar++)
    {
      place (clay, pillar == 1 ? 6.9 : -7.1, 0, pillar == 2 ? 4.9 : -5.1, 1, 0);
      LATHE (clay, 8, STONE, 0.72, 0, 0.72, 0.35, 0.54, 0.5, 0.5, 2, 0.5, 3.8, 0.7, 4, 0.7, 4.3);
    }
}

/* It hangs on a wall behind it, and its flame is at the origin. */
static void
make_torch (Clay *clay)
{
  block (clay, 0, -0.8, -0.4, 0.24, 0.5, 0.06, 0.01, IRON);
  block (clay, 0, -0.5, -0.26, 0.07, 0.07, 0.3, 0, IRON);
  place (clay, 0, 0, 0, 0, 0.05);
  LATHE (clay, 6, WOOD, 0.035, -0.9, 0.065, -0.2);
  LATHE (clay, 8, IRON, 0.07, -0.3, 0.16, -0.12, 0.18, 0, 0.14, 0);
  LATHE (clay, 6, 0xff8a2a, 0.14, -0.02, 0.06, 0.05);
}

static void
make_plate (Clay *clay)
{
  block (clay, 0, 0, 0, 1.8, 0.06, 1.8, 0.05, 0x6b5f5a);
  for (int hole = 0; hole < 9; hole++)
    {
      place (clay, (hole % 3 - 1) * 0.5, 0, (hole - hole % 3 - 3) / 6.0, 1, 0);
      LATHE (clay, 8, 0x141216, 0.16, 0.05, 0.16, 0.07);
    }
}

/* White, to be tinted. */
static void
make_spikes (Clay *clay)
{
  for (int spike = 0; spike < 9; spike++)
    {
      place (clay, (spike % 3 - 1) * 0.5, 0, (spike - spike % 3 - 3) / 6.0, 1, 0);
      LATHE (clay, 6, 0xffffff, 0.11, 0, 0.11, 0.25, 0.002, 1);
    }
}

static void
make_chest (Clay *clay)
{
  block (clay, 0, 0, 0, 1.3, 0.65, 0.8, -0.03, WOOD);
  block (clay, 0, 0.65, 0, 1.2, 0.14, 0.7, 0.25, GOLD);
  block (clay, 0, 0.36, 0.43, 0.2, 0.24, 0.05, 0, GOLD);
  for (int side = -1; side <= 1; side += 2)
    block (clay, side * 0.48, 0, 0, 0.12, 0.66, 0.84, -0.025, IRON);
  place (clay, 0, 0.65, -0.43, 0, -0.29);
  block (clay, 0, 0, 0.43, 1.36, 0.25, 0.86, 0.1, WOOD);
}

static void
make_coin (Clay *clay)
{
  place (clay, 0, 0, 0, 0, 0.25);
  LATHE (clay, 10, GOLD, 0.42, -0.08, 0.5, -0.04, 0.5, 0.04, 0.42, 0.08);
}

/* White, to be tinted. It looks along +Z. */
static void
make_slime (Clay *clay)
{
  LATHE (clay, 10, 0xffffff, 0.4, -0.3, 0.52, -0.18, 0.48, 0.05, 0.34, 0.26, 0.14, 0.38, 0.002, 0.48);
  for (int side = -1; side <= 1; side += 2)
    {
      place (clay, side * 0.17, 0.07, 0.38, 0, 0.2);
      LATHE (clay, 6, 0x15151c, 0.08, 0, 0.075, 0.07, 0.03, 0.1);
    }
}

/* A tongue that sways, thins and tears as the frames go by. */
static GBytes *
paint_flames (void)
{
  enum
  {
    WIDTH = FLAME_COLUMNS * FLAME_SIDE,
    HEIGHT = FLAME_ROWS * FLAME_SIDE
  };
  guint8 alpha[HEIGHT][WIDTH];

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        int frame = y / FLAME_SIDE * FLAME_COLUMNS + x / FLAME_SIDE;
        double age = (double) frame / (FLAME_COLUMNS * FLAME_ROWS), up = 1 - (y % FLAME_SIDE + 0.5) / FLAME_SIDE;
        double across = (x % FLAME_SIDE + 0.5) / FLAME_SIDE - 0.5, sway, unused;

        turn (1.2 * up - age, &sway, &unused);

        double radius = (0.95 - 0.45 * age) * sqrt (up) * (1 - up), out = (across - 0.09 * up * sway) / radius;
        double inside = MAX (1 - out * out, 0) * MIN (MAX (5 * up - 0.2, 0), 1);

        alpha[y][x] = 255 * inside * inside * (3 - 2 * inside);
      }
  return write_picture (&alpha[0][0], WIDTH, HEIGHT);
}

static void
save (const char *folder, const char *name, GBytes *bytes)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;

  if (!g_file_set_contents (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error))
    g_error ("%s", error->message);
  g_bytes_unref (bytes);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*make) (Clay *clay);
  } models[] = {
    { "chest.glb", make_chest }, { "coin.glb", make_coin },   { "hall.glb", make_hall },
    { "plate.glb", make_plate }, { "slime.glb", make_slime }, { "spikes.glb", make_spikes },
    { "torch.glb", make_torch },
  };

  if (argc != 2)
    {
      g_printerr ("Usage: sculpt-models FOLDER\n");
      return 2;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
      g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint16));
      Clay clay = { vertices, indices, 1 };

      place (&clay, 0, 0, 0, 1, 0);
      models[i].make (&clay);
      save (argv[1], models[i].name, write_model (vertices, indices));
    }
  save (argv[1], "flames.png", paint_flames ());
  return 0;
}
