/* Makes the example levels' sounds: `synthesise-sounds FOLDER`.
 *
 * It uses nothing but the four operations of arithmetic, so every machine writes the same bytes. */

#include <glib.h>

#define RATE 16000
#define PEAK 22000
#define FADE_SAMPLES 320

typedef struct
{
  double *samples;
  int length;
  guint32 noise;
} Sound;

/* The sine of a number of turns that is not negative, by its series on the nearest quarter turn. */
static double
sine (double turns)
{
  double part = turns - (double) (gint64) turns;
  double x = 2 * G_PI * (part < 0.25 ? part : part < 0.75 ? 0.5 - part : part - 1);

  return x * (1 - x * x / 6 * (1 - x * x / 20 * (1 - x * x / 42 * (1 - x * x / 72))));
}

static double
next_noise (Sound *sound)
{
  sound->noise = sound->noise * 1664525 + 1013904223;
  return sound->noise / 2147483648.0 - 1;
}

/* A tone that is struck at @start and falls to about a third every @decay seconds. */
static void
ring (Sound *sound, double start, double hertz, double level, double decay)
{
  int first = start * RATE;

  for (int i = 0; first + i < sound->length; i++)
    {
      sound->samples[first + i] += level * MIN (i / 24.0, 1) * sine (hertz * i / RATE);
      level *= 1 - 1 / (decay * RATE);
    }
}

/* Noise that swells and falls away. A @brightness near 0 rumbles, and one near 1 hisses. */
static void
scrape (Sound *sound, double start, double duration, double level, double brightness)
{
  int first = start * RATE;
  int length = duration * RATE;
  double filtered = 0;

  for (int i = 0; i < length && first + i < sound->length; i++)
    {
      filtered += (next_noise (sound) - filtered) * brightness;
      sound->samples[first + i] += level * filtered * sine (0.5 * i / length);
    }
}

static void
knock (Sound *sound, double start, double hertz, double level)
{
  scrape (sound, start, 0.012, level, 0.6);
  ring (sound, start, hertz, level, 12 / hertz);
  ring (sound, start, hertz * 2.4, level / 2, 5 / hertz);
}

/* A bar's overtones are no multiples of its pitch, and the higher ones die sooner. */
static void
chime (Sound *sound, double start, double hertz)
{
  ring (sound, start, hertz, 1, 0.18);
  ring (sound, start, hertz * 2.76, 0.25, 0.07);
  ring (sound, start, hertz * 5.4, 0.08, 0.03);
}

static void
make_lever (Sound *sound, double hertz)
{
  for (int tooth = 0; tooth < 5; tooth++)
    knock (sound, tooth * 0.065, hertz * (6 + tooth * 0.4), 0.35);
  knock (sound, 0.36, hertz, 1);
}

static void
make_gate (Sound *sound, double hertz)
{
  scrape (sound, 0, 1.05, 2.2, 0.04);
  for (int link = 0; link < 12; link++)
    knock (sound, 0.06 + link * 0.078, hertz * (5 + link % 3), 0.08);
  knock (sound, 1, hertz, 0.8);
}

static void
make_rattle (Sound *sound, double hertz)
{
  for (int shake = 0; shake < 6; shake++)
    knock (sound, shake * 0.08, hertz * (shake % 2 ? 1.3 : 1), 1 - shake * 0.12);
}

static void
make_burst (Sound *sound, double hertz)
{
  static const double chord[] = { 1, 1.25, 1.5, 2 };

  scrape (sound, 0, 0.4, 0.4, 0.5);
  for (guint note = 0; note < G_N_ELEMENTS (chord); note++)
    chime (sound, note * 0.07, hertz * chord[note]);
}

static void
make_note (Sound *sound, double hertz)
{
  chime (sound, 0, hertz);
}

static void
append_little_endian (GByteArray *bytes, guint32 value, guint size)
{
  guint32 ordered = GUINT32_TO_LE (value);

  g_byte_array_append (bytes, (const guint8 *) &ordered, size);
}

/* One channel of 16 bits, brought to the same peak as the other sounds, and faded so that its end does not click. */
static GByteArray *
encode_wav (const Sound *sound)
{
  GByteArray *bytes = g_byte_array_new ();
  double peak = 0;

  g_byte_array_append (bytes, (const guint8 *) "RIFF", 4);
  append_little_endian (bytes, 36 + 2 * sound->length, 4);
  g_byte_array_append (bytes, (const guint8 *) "WAVEfmt ", 8);
  append_little_endian (bytes, 16, 4);       /* the size of the format */
  append_little_endian (bytes, 1, 2);        /* uncompressed */
  append_little_endian (bytes, 1, 2);        /* channels */
  append_little_endian (bytes, RATE, 4);     /* samples a second */
  append_little_endian (bytes, 2 * RATE, 4); /* bytes a second */
  append_little_endian (bytes, 2, 2);        /* bytes a sample */
  append_little_endian (bytes, 16, 2);       /* bits a sample */
  g_byte_array_append (bytes, (const guint8 *) "data", 4);
  append_little_endian (bytes, 2 * sound->length, 4);

  for (int i = 0; i < sound->length; i++)
    peak = MAX (peak, ABS (sound->samples[i]));
  for (int i = 0; i < sound->length; i++)
    {
      double fade = MIN ((sound->length - i) / (double) FADE_SAMPLES, 1);

      append_little_endian (bytes, (guint16) (gint16) (sound->samples[i] / peak * fade * PEAK), 2);
    }
  return bytes;
}

static const struct
{
  const char *name;
  int milliseconds;
  void (*make) (Sound *sound, double hertz);
  double hertz;
} recipes[] = {
  { "lever.wav", 500, make_lever, 170 },    { "gate.wav", 1200, make_gate, 95 },
  { "rattle.wav", 500, make_rattle, 310 },  { "burst.wav", 800, make_burst, 523.25 },
  { "note-c.wav", 600, make_note, 523.25 }, { "note-d.wav", 600, make_note, 587.33 },
  { "note-e.wav", 600, make_note, 659.26 }, { "note-g.wav", 600, make_note, 783.99 },
  { "note-a.wav", 600, make_note, 880 },
};

int
main (int argc, char **argv)
{
  if (argc != 2)
    {
      g_printerr ("Usage: %s FOLDER\n", argv[0]);
      return 2;
    }
  for (guint i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      int length = recipes[i].milliseconds * RATE / 1000;
      g_autofree double *samples = g_new0 (double, length);
      g_autofree char *path = g_build_filename (argv[1], recipes[i].name, NULL);
      g_autoptr (GError) error = NULL;
      Sound sound = { samples, length, 1 };

      recipes[i].make (&sound, recipes[i].hertz);
      g_autoptr (GByteArray) wav = encode_wav (&sound);
      if (!g_file_set_contents (path, (const char *) wav->data, wav->len, &error))
        {
          g_printerr ("%s\n", error->message);
          return 1;
        }
    }
  return 0;
}
