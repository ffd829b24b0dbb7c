/* The colours of the canvas, in light and dark. */

#include "render/palette.h"

#include <adwaita.h>
#include <math.h>

#define HEX(rgb)                                                                                                       \
  {                                                                                                                    \
    (rgb) >> 16, ((rgb) >> 8) & 0xff, (rgb) &0xff, 0xff                                                                \
  }

static const MayflyPalette light_palette = {
  .background = HEX (0xeef1f5),
  .shadow = HEX (0x9aa3b5),
  .ink = HEX (0x3a4252),
  .spawn = HEX (0x0092ad),
  .kill = HEX (0xc926a8),
  .life = HEX (0xb58500),
  .barrier = HEX (0x6b5bd2),
  .selection = HEX (0xe66100),
  .active = HEX (0xf5a000),
  .axes = { HEX (0xe0303f), HEX (0x3a9e2f), HEX (0x2a70e0) },
  .phases = { HEX (0x33d17a), HEX (0x3584e4), HEX (0xff7800) },
  .rim = -0.4f,
};

static const MayflyPalette dark_palette = {
  .background = HEX (0x191b22),
  .shadow = HEX (0x000001),
  .ink = HEX (0xd0d6e4),
  .spawn = HEX (0x38d6f0),
  .kill = HEX (0xf25cd8),
  .life = HEX (0xf6d32d),
  .barrier = HEX (0xa99cff),
  .selection = HEX (0xffa348),
  .active = HEX (0xffe566),
  .axes = { HEX (0xff5d68), HEX (0x7ddc55), HEX (0x5a9cff) },
  .phases = { HEX (0x57e389), HEX (0x62a0ea), HEX (0xffa348) },
  .rim = 0.16f,
};

const MayflyPalette *
mayfly_palette_get (gboolean dark)
{
  return dark ? &dark_palette : &light_palette;
}

const MayflyPalette *
mayfly_palette_get_current (void)
{
  return mayfly_palette_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

MfColor
mayfly_palette_node_color (const MayflyPalette *self, MfNodeType type)
{
  switch (type)
    {
    case MF_NODE_SPHERE_ZONE:
    case MF_NODE_BOX_ZONE:
    case MF_NODE_CYLINDER_ZONE:
    case MF_NODE_COMPOSITE_ZONE:
      return self->spawn;
    case MF_NODE_KILL_ZONE:
      return self->kill;
    case MF_NODE_LIFE_ZONE:
      return self->life;
    case MF_NODE_BARRIER:
      return self->barrier;
    default:
      return self->ink;
    }
}

MfColor
mayfly_palette_numbered_color (guint number)
{
  const double golden_turn = 0.381966;
  float red, green, blue;

  gtk_hsv_to_rgb (fmod (0.55 + number * golden_turn, 1), 0.7f, 0.95f, &red, &green, &blue);
  return (MfColor){ red * 255, green * 255, blue * 255, 255 };
}

void
mayfly_append_color_key (GString *markup, MfColor color)
{
  g_string_append_printf (markup, "<span color='#%02x%02x%02x'>●</span> ", color.red, color.green, color.blue);
}
