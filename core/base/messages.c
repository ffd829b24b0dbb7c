/* Saying why a call failed, without allocating. */

#include "base/messages.h"

#include <stdarg.h>
#include <stdio.h>

const char *
mf_error_get_name (MfError code)
{
  static const char *const names[] = {
    "syntax", "invalid", "limit", "version", "snapshot_damaged", "snapshot_foreign", "memory", "file",
  };
  MF_STATIC_ASSERT (MF_N_ELEMENTS (names) == MF_ERROR_FILE + 1);

  mf_return_val_if_fail ((size_t) code < MF_N_ELEMENTS (names), NULL);
  return names[code];
}

/* A message that was cut must not end in a part of a character. */
static void
drop_last_character (char *text)
{
  size_t end = strlen (text);

  while (end > 0 && (text[--end] & 0xc0) == 0x80)
    continue;
  text[end] = '\0';
}

bool
mf_fail (MfFailure *failure, MfError code, const char *format, ...)
{
  va_list arguments;

  if (failure == NULL)
    return false;
  failure->code = code;
  va_start (arguments, format);
  /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it loses track of va_start() after the first file of a run */
  if (vsnprintf (failure->message, sizeof failure->message, format, arguments) >= (int) sizeof failure->message)
    drop_last_character (failure->message);
  va_end (arguments);
  return false;
}

bool
mf_fail_for_memory (MfFailure *failure)
{
  return mf_fail (failure, MF_ERROR_MEMORY, _ ("There is not enough memory"));
}
