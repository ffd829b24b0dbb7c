/* Judging names: members that the table does not know, members given twice, and references to nodes. */

#include "level/compiler/compiler.h"
#include "level/spelling.h"

static const char *
type_keyword (MfNodeType type)
{
  return mf_field_lookup (mf_node_field (), "type")->choices[type].keyword;
}

static void
report_repeat (MfCompiler *compiler, const MfPlace *place, const char *name)
{
  mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                   _ ("Duplicate member “%s”: it is given again here, as %s. Keep only one."), mf_excerpt (name).text,
                   mf_excerpt_json (place->json).text);
  mf_offer_removal (compiler->problems, place);
}

static void
check_free_json (MfCompiler *compiler, const MfPlace *place, int depth)
{
  if (!mf_json_is (place->json, MF_JSON_OBJECT) && !mf_json_is (place->json, MF_JSON_ARRAY))
    return;

  /* The reader would refuse this, so only an edit can have made it. */
  if (depth > MF_MAX_JSON_DEPTH)
    {
      mf_report_error (compiler->problems, place, MF_ERROR_LIMIT,
                       _ ("The JSON is nested past the depth limit of 256."));
      return;
    }
  for (unsigned i = 0; i < mf_json_count_members (place->json); i++)
    {
      MfPlace inner = mf_place_nth_member (place, i);

      if (mf_get_repeated_name (inner.name) != NULL)
        report_repeat (compiler, &inner, inner.name);
      check_free_json (compiler, &inner, depth + 1);
    }
  for (unsigned i = 0; i < mf_json_get_length (place->json); i++)
    {
      MfPlace element = mf_place_element (place, i);

      check_free_json (compiler, &element, depth + 1);
    }
}

void
mf_check_free_json (MfCompiler *compiler, const MfPlace *place)
{
  int depth = 0;

  for (const MfPlace *above = place; above != NULL; above = above->parent)
    depth++;
  check_free_json (compiler, place, depth);
}

/* Returns the object among @object's members that has a member called @name, or NULL. */
static const MfField *
find_inner_owner (const MfField *object, const char *name)
{
  for (const MfField *member = object->members; member->key != NULL; member++)
    if (member->type == MF_FIELD_OBJECT && mf_field_lookup (member, name) != NULL)
      return member;
  return NULL;
}

static void
report_unknown (MfCompiler *compiler, const MfField *object, const MfPlace *place)
{
  bool typed = object == mf_node_field () && compiler->sources[compiler->node]->typed;
  const MfField *owner = find_inner_owner (object, place->name);
  MfExcerpt name = mf_excerpt (place->name);
  MfGuess guess = { .typed = place->name };

  for (const MfField *member = object->members; member->key != NULL; member++)
    if (!typed || mf_field_applies (member, compiler->sources[compiler->node]->type))
      mf_guess_consider (&guess, member->key);

  if (owner != NULL && (!typed || mf_field_applies (owner, compiler->sources[compiler->node]->type)))
    mf_report_warning (compiler->problems, place,
                       _ ("Unknown member “%s” is ignored. Did you mean to put it inside “%s”?"), name.text,
                       owner->key);
  else if (guess.best != NULL)
    {
      mf_report_warning (compiler->problems, place, _ ("Unknown member “%s” is ignored. Did you mean “%s”?"), name.text,
                         guess.best);

      if (mf_json_find_member (place->parent->json, guess.best) == NULL)
        mf_offer_name (compiler->problems, place, guess.best);
      else
        mf_offer_removal (compiler->problems, place);
    }
  else
    {
      mf_report_warning (compiler->problems, place,
                         _ ("Unknown member “%s” is ignored. A game’s own has a colon in its name, like “mygame:%s”."),
                         name.text, name.text);
      mf_offer_removal (compiler->problems, place);
    }
}

void
mf_check_other_member (MfCompiler *compiler, const MfField *object, const MfPlace *place)
{
  const MfField *alike = mf_field_lookup_loosely (object, place->name);

  if (mf_get_repeated_name (place->name) != NULL)
    report_repeat (compiler, place, place->name);
  else if (alike != NULL && mf_text_equals (alike->key, place->name))
    {
      mf_report_warning (compiler->problems, place, _ ("The member “%s” is ignored: a node of type \"%s\" has none."),
                         alike->key, type_keyword (compiler->sources[compiler->node]->type));
      mf_offer_removal (compiler->problems, place);
    }
  else if (alike != NULL && mf_json_find_member (place->parent->json, alike->key) != NULL)
    report_repeat (compiler, place, alike->key);
  else if (!mf_is_game_name (place->name))
    report_unknown (compiler, object, place);
  mf_check_free_json (compiler, place);
}

bool
mf_check_node_type (MfCompiler *compiler, const MfPlace *place, int node, uint32_t types)
{
  const MfNodeDefinition *found = &compiler->nodes[node];

  if (MF_TYPE_BIT (found->type) & types)
    return true;

  /* A node of unknown type has its own error, and mending that may well mend this. */
  if (compiler->sources[node]->typed)
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID,
                     types == MF_TYPES_SPAWN_ZONE ? _ ("The node “%s” is of type \"%s\"; expected a spawn zone.")
                     : types == MF_TYPE_BIT (MF_NODE_ROUTE) ? _ ("The node “%s” is of type \"%s\"; expected a route.")
                     : found->type == MF_NODE_BARRIER
                         ? _ ("The node “%s” is of type \"%s\", which keeps shapes out; expected a zone or a prop.")
                         : _ ("The node “%s” is of type \"%s\", which has no volume; expected a zone or a prop."),
                     mf_excerpt (found->id ?: "").text, type_keyword (found->type));
  return false;
}

static const char *
guess_id (MfCompiler *compiler, const char *typed, uint32_t types)
{
  MfGuess guess = { .typed = typed };

  if (compiler->guesses_left < compiler->node_count)
    return NULL;
  compiler->guesses_left -= compiler->node_count;
  for (int i = 0; i < compiler->node_count; i++)
    if (compiler->nodes[i].id != NULL && i != compiler->node
        && (compiler->sources[i]->original == NULL || strchr (typed, '/') != NULL)
        && (MF_TYPE_BIT (compiler->nodes[i].type) & types))
      mf_guess_consider (&guess, compiler->nodes[i].id);
  return guess.best;
}

void
mf_report_unknown_id (MfCompiler *compiler, const MfPlace *place, const char *id, const char *guess)
{
  if (guess != NULL)
    {
      mf_report_error (compiler->problems, place, MF_ERROR_INVALID, _ ("No node has the id “%s”. Did you mean “%s”?"),
                       mf_excerpt (id).text, mf_excerpt (guess).text);
      mf_offer_value (compiler->problems, place, mf_json_make_text (mf_text_keep (compiler->scratch, guess)));
    }
  else
    mf_report_error (compiler->problems, place, MF_ERROR_INVALID, _ ("No node has the id “%s”."), mf_excerpt (id).text);
}

int
mf_resolve_reference (MfCompiler *compiler, const MfField *field, const MfPlace *place, const char *id)
{
  int node = mf_level_find_node (compiler->level, id);

  if (node != MF_NO_NODE)
    return mf_check_node_type (compiler, place, node, field->targets) ? node : MF_NO_NODE;
  mf_report_unknown_id (compiler, place, id, guess_id (compiler, id, field->targets));
  return MF_NO_NODE;
}
