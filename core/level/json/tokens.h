/* JSON's numbers and strings as text, and how a tree keeps those that json-glib would spoil. */

#pragma once

#include "base/text.h"

#include <mayfly/tools/table.h>

/* A string or member's name that starts with U+FDD0 stands for the JSON token after it: a number that no double or
 * 64-bit integer holds, or a string with a NUL, a lone surrogate or one of these marks. */
#define MF_VERBATIM_MARK "\xef\xb7\x90"

/* A member's name that starts with U+FDD1 and a serial number is a repeat of the name after it. */
#define MF_REPEAT_MARK "\xef\xb7\x91"
#define MF_REPEAT_FORMAT MF_REPEAT_MARK "%08u"

/* Returns the length of the JSON number that @text starts with, or 0. */
size_t mf_measure_number (const char *text);

/* Returns the double nearest to the JSON number that @text starts with, in every locale. */
double mf_parse_number (const char *text);

/* Returns the length of the JSON escape that @text starts with, backslash included, or 0. */
size_t mf_measure_escape (const char *text);

/* Appends @text as a JSON string, marks and all. */
void mf_append_quoted (MfText *out, const char *text);

/* Returns the token that @text stands for, or NULL if it is an ordinary text. */
const char *mf_get_verbatim (const char *text);

/* Returns the name that @name repeats, or NULL if it is no repeat. */
const char *mf_get_repeated_name (const char *name);
