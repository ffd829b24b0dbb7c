/* The runtime's calls that load a level, and the list of problems that they give. */

#include "level/reading/read.h"
#include "level/reading/source.h"

struct MfProblems
{
  MfMemory memory;
  MfFinding *findings;
  size_t count;
};

size_t
mf_problems_get_count (const MfProblems *problems)
{
  return problems != NULL ? problems->count : 0;
}

const MfProblem *
mf_problems_get (const MfProblems *problems, size_t index)
{
  mf_return_val_if_fail (index < mf_problems_get_count (problems), NULL);

  return &problems->findings[index].problem;
}

void
mf_problems_free (MfProblems *problems)
{
  if (problems != NULL)
    mf_memory_clear (&problems->memory);
}

MfProblems *
mf_copy_problems (const MfProblemList *list)
{
  MfProblems *copy = mf_memory_new_owner (&list->memory->allocator, sizeof (MfProblems));

  if (copy == NULL)
    return NULL;
  copy->count = list->findings.count;
  copy->findings = mf_memory_new (&copy->memory, MfFinding, copy->count);
  for (size_t i = 0; copy->findings != NULL && i < copy->count; i++)
    {
      MfProblem problem = list->findings.items[i]->problem;

      problem.pointer = (char *) mf_text_keep (&copy->memory, problem.pointer);
      problem.message = (char *) mf_text_keep (&copy->memory, problem.message);
      copy->findings[i] = (MfFinding){ problem, .node = list->findings.items[i]->node };
    }
  if (!copy->memory.exhausted)
    return copy;
  mf_problems_free (copy);
  return NULL;
}

static MfLevel *
finish_loading (MfLevel *level, const MfProblemList *list, const char *path, MfProblems **problems, MfFailure *failure)
{
  const MfFinding *error = mf_problem_list_get_main_error (list);

  if (problems != NULL)
    *problems = list->memory->exhausted ? NULL : mf_copy_problems (list);
  if (list->memory->exhausted || (problems != NULL && *problems == NULL))
    {
      if (level != NULL)
        mf_level_unref (level);
      mf_fail_for_memory (failure);
      return NULL;
    }
  if (error != NULL && failure != NULL)
    {
      MfText message = mf_text_in (failure->message);

      failure->code = error->code;
      if (error->code == MF_ERROR_FILE)
        mf_text_add (&message, error->problem.message);
      else
        mf_problem_print (&message, &error->problem, path);
    }
  return level;
}

MfLevel *
mf_level_read (const void *data, size_t size, const MfAllocator *allocator, MfProblems **problems, MfFailure *failure)
{
  mf_return_val_if_fail (data != NULL || size == 0, NULL);

  MF_SCRATCH MfMemory scratch = { allocator != NULL ? *allocator : (MfAllocator){ 0 } };
  MfProblemList list = { .memory = &scratch };
  const MfJson *root = NULL;

  return finish_loading (mf_read_level (data, size, NULL, &list, &root), &list, NULL, problems, failure);
}

MfLevel *
mf_level_read_file (const char *path, const MfAllocator *allocator, MfProblems **problems, MfFailure *failure)
{
  mf_return_val_if_fail (path != NULL, NULL);

  MF_SCRATCH MfMemory scratch = { allocator != NULL ? *allocator : (MfAllocator){ 0 } };
  MfProblemList list = { .memory = &scratch };
  MfFileBytes bytes = mf_read_file (&scratch, path, MF_MAX_FILE_SIZE);
  const MfJson *root = NULL;
  MfLevel *level = NULL;

  if (bytes.error == 0)
    level = mf_read_level (bytes.data, bytes.size, path, &list, &root);
  else
    {
      MF_TEXT (name, &scratch);

      mf_print_printable (&name, path, SIZE_MAX);
      mf_report_error (&list, NULL, MF_ERROR_FILE, _ ("Could not read “%s”: %s"), mf_text_get (&name),
                       strerror (bytes.error));
    }
  return finish_loading (level, &list, path, problems, failure);
}
