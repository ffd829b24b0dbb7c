/* Reading and checking a level: what the runtime's calls and those for GLib share. */

#pragma once

#include "level/problems.h"

/* These return a repaired tree in the memory of @problems, or NULL after reporting why not. @field may be NULL. */
MfJson *mf_read_json (const MfField *field, const void *data, size_t size, MfProblemList *problems);
MfJson *mf_read_level_json (const void *data, size_t size, MfProblemList *problems);

/* Gives the problems of a tree that was read from text their lines, and sorts them by those. */
void mf_locate_problems (MfProblemList *problems);

/* Reads and compiles @data, and lists all its problems by line. @path is where it is from, to look for the files that
 * it names, or NULL. Returns the level, and its tree in @root, unless it has an error or memory has run out. */
MfLevel *mf_read_level (const void *data, size_t size, const char *path, MfProblemList *problems, const MfJson **root);

/* For a game, which should not have to keep all that shares the list's memory. NULL if memory has run out. */
MfProblems *mf_copy_problems (const MfProblemList *list);
