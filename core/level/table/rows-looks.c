/* The field table: what a game's own shape, or material, looks like. */

#include "level/table/table.h"

#define IN_MODEL(member) MF_STORED_IN (MfModelEntry, member)
#define IN_MATERIAL(member) MF_STORED_IN (MfMaterialEntry, member)
#define FRAME_COUNT MF_FIELD_WHOLE, MF_INITIAL (1), MF_BOUNDS (1, 256)

/* A row is: key, type, label; help; then the rest by name. */
/* clang-format off */

static const MfField model_members[] = {
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("The shape that this draws, for spawns and props alike: a name with a colon."),
    MF_FIELD_REQUIRED | MF_FIELD_GAME_NAME, .initial.text = "game:model", IN_MODEL (name) },
  { "file", MF_FIELD_SOUND, N_ ("File"),
    N_ ("A .glb or .gltf file, relative to the level."),
    MF_FIELD_REQUIRED | MF_FIELD_MODEL_FILE, .initial.text = "", IN_MODEL (file) },
  { "scale", MF_FIELD_NUMBER, N_ ("Scale"),
    N_ ("Multiplies the model’s size."),
    MF_FIELD_ABOVE_MIN, MF_INITIAL (1), MF_NOT_NEGATIVE, IN_MODEL (scale) },
  { "tint", MF_FIELD_BOOLEAN, N_ ("Tint"),
    N_ ("The shape’s colour multiplies the model’s."),
    IN_MODEL (tint) },
  { NULL },
};

const MfField mf_model_field = {
  "", MF_FIELD_OBJECT, N_ ("Model"), N_ ("What one of the game’s own shapes looks like."), .members = model_members,
  .size = sizeof (MfModelEntry),
};

static const MfChoice blend_choices[] = {
  { "opaque", N_ ("Opaque") },
  { "alpha", N_ ("Alpha") },
  { "additive", N_ ("Additive") },
  { NULL },
};

static const MfField frames_members[] = {
  { "columns", MF_FIELD_NUMBER, N_ ("Columns"), N_ ("How many frames lie side by side."), FRAME_COUNT,
    .home = MF_HOME_DEFINITION },
  { "rows", MF_FIELD_NUMBER, N_ ("Rows"), N_ ("How many frames lie above each other."), FRAME_COUNT,
    .home = MF_HOME_DEFINITION, .offset = sizeof (int) },
  { NULL },
};

static const MfField material_members[] = {
  { "name", MF_FIELD_TEXT, N_ ("Name"),
    N_ ("The material that this draws: a name with a colon."),
    MF_FIELD_REQUIRED | MF_FIELD_GAME_NAME, .initial.text = "game:material", IN_MATERIAL (name) },
  { "texture", MF_FIELD_SOUND, N_ ("Texture"),
    N_ ("A PNG or JPEG file, relative to the level. The shape’s colour multiplies it."),
    MF_FIELD_OPTIONAL | MF_FIELD_PICTURE_FILE, .initial.text = "", IN_MATERIAL (texture) },
  { "blend", MF_FIELD_KEYWORD, N_ ("Blend"),
    N_ ("Whether it hides what is behind it, lets that show through by its alpha, or adds its light to that."),
    .initial = { { MF_BLEND_ALPHA }, "alpha" }, .choices = blend_choices, IN_MATERIAL (blend) },
  { "lit", MF_FIELD_BOOLEAN, N_ ("Lit"),
    N_ ("Light shades it."),
    IN_MATERIAL (lit) },
  { "frames", MF_FIELD_TUPLE, N_ ("Frames"),
    N_ ("The columns and rows of a flipbook, which plays once over a shape’s life, row by row."),
    .members = frames_members, IN_MATERIAL (frames) },
  { NULL },
};

const MfField mf_material_field = {
  "", MF_FIELD_OBJECT, N_ ("Material"), N_ ("What one of the game’s own materials looks like."),
  .members = material_members, .size = sizeof (MfMaterialEntry),
};

/* clang-format on */
