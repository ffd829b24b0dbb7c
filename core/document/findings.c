/* Problems as GLib's programs get them: each in memory of its own, with its fix, and the first as a GError. */

#include "document/trees.h"

static void
free_finding (void *data)
{
  MfFinding *finding = data;
  MfFix *fix = finding->fix;

  if (fix != NULL)
    {
      g_free (fix->label);
      g_strfreev (fix->path);
      g_free (fix->key);
      g_clear_pointer (&fix->value, json_node_unref);
      g_free (fix);
    }
  g_free (finding->problem.pointer);
  g_free (finding->problem.message);
  g_free (finding);
}

static MfFix *
new_fix (const MfRemedy *remedy)
{
  MfFix *fix = g_new0 (MfFix, 1);

  fix->kind = remedy->kind;
  fix->path = g_strdupv ((char **) remedy->path);
  switch (remedy->kind)
    {
    case MF_FIX_SET:
      fix->value = mf_json_to_node (&remedy->value);
      if (remedy->value.type == MF_JSON_BOOLEAN && remedy->value.boolean)
        fix->label = g_strdup (_ ("Turn On"));
      else
        fix->label = g_strdup_printf (_ ("Change to %s"), mf_excerpt_json (&remedy->value).text);
      break;
    case MF_FIX_RENAME:
      fix->key = g_strdup (remedy->value.text);
      fix->label = g_strdup_printf (_ ("Rename to “%s”"), fix->key);
      break;
    case MF_FIX_REMOVE:
      fix->label = g_strdup (_ ("Remove"));
      break;
    }
  return fix;
}

static MfFinding *
copy_finding (const MfFinding *finding)
{
  MfFinding *copy = g_new0 (MfFinding, 1);

  copy->problem = finding->problem;
  copy->problem.pointer = g_strdup (finding->problem.pointer);
  copy->problem.message = g_strdup (finding->problem.message);
  copy->node = finding->node;
  copy->fix = finding->remedy.path != NULL ? new_fix (&finding->remedy) : NULL;
  return copy;
}

void
mf_hand_over_problems (const MfProblemList *list, const char *file, GPtrArray **problems, GError **error)
{
  MfFinding no_memory = {
    { MF_SEVERITY_ERROR, (char *) "", .message = (char *) _ ("There is not enough memory") },
    MF_ERROR_MEMORY,
    MF_NO_NODE,
  };
  const MfFinding *first = list->memory->exhausted ? &no_memory : mf_problem_list_get_main_error (list);

  if (first != NULL)
    {
      g_autofree char *message = mf_problem_format (&first->problem, file);

      g_set_error_literal (error, MF_ERROR, first->code, message);
    }
  if (problems == NULL)
    return;
  *problems = g_ptr_array_new_with_free_func (free_finding);
  if (first == &no_memory)
    g_ptr_array_add (*problems, copy_finding (first));
  for (guint i = 0; first != &no_memory && i < list->findings.count; i++)
    g_ptr_array_add (*problems, copy_finding (list->findings.items[i]));
}

int
mf_problem_get_node (const MfProblem *problem)
{
  return ((const MfFinding *) problem)->node;
}

const MfFix *
mf_problem_get_fix (const MfProblem *problem)
{
  return ((const MfFinding *) problem)->fix;
}

char *
mf_problem_format (const MfProblem *problem, const char *file)
{
  g_return_val_if_fail (problem != NULL, NULL);

  MF_TOOL_SCRATCH (scratch);
  MfText line = { .memory = &scratch };
  g_autofree char *name = file != NULL ? g_filename_display_name (file) : NULL;

  mf_problem_print (&line, problem, name);
  return g_strdup (mf_text_get (&line));
}
