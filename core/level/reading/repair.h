/* Repairing the slips that leave no doubt, in a tree that was just parsed. */

#pragma once

#include "level/problems.h"

/* Changes scalars and members' names in place. Every value keeps its position. */
void mf_repair (const MfField *field, const MfPlace *place, MfProblemList *problems);
