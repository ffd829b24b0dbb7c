/* Ties a level's models and materials to the numbers that its nodes have given their names. */

#include "level/compiler/compiler.h"

static void
warn_of_repeats (MfCompiler *compiler, const char *key)
{
  MfPlace list = mf_place_member (&compiler->root, key);
  MfNames seen = { 0 };

  for (unsigned i = 0; i < mf_json_get_length (list.json); i++)
    {
      MfPlace entry = mf_place_element (&list, i), place = mf_place_member (&entry, "name");
      const char *name = mf_json_get_text (place.json);

      if (name != NULL && mf_names_find (&seen, name) >= 0)
        mf_report_warning (compiler->problems, &place,
                           _ ("An earlier entry has the name “%s”, so this one is not used."), mf_excerpt (name).text);
      else if (name != NULL)
        mf_names_add (compiler->scratch, &seen, name);
    }
}

/* An entry takes no number of its own, which would change those of the names after it, and so the level's hash. */
static int
claim_number (MfCompiler *compiler, const MfNames *in_use, MfNames *claimed, const char *name)
{
  int number = mf_names_find (in_use, name);

  if (number < 0 || mf_names_find (claimed, name) >= 0)
    return -1;
  mf_names_add (compiler->scratch, claimed, name);
  return MF_SHAPE_FIRST_CUSTOM + number;
}

void
mf_link_looks (MfCompiler *compiler)
{
  MfLevel *level = compiler->level;
  MfModelEntry *models = (MfModelEntry *) level->definition.models.items;
  MfMaterialEntry *materials = (MfMaterialEntry *) level->definition.materials.items;
  MfNames shapes_claimed = { 0 }, materials_claimed = { 0 };

  for (unsigned i = 0; i < level->definition.models.count; i++)
    models[i].shape = claim_number (compiler, &level->shapes, &shapes_claimed, models[i].name);
  for (unsigned i = 0; i < level->definition.materials.count; i++)
    materials[i].material = claim_number (compiler, &level->materials, &materials_claimed, materials[i].name);
  warn_of_repeats (compiler, "models");
  warn_of_repeats (compiler, "materials");
  if (compiler->folder != NULL)
    level->folder = mf_text_keep (&level->memory, compiler->folder);
}
