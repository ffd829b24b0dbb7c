/* Fuzzes the reader, and with it the compiler, the printer and the export. */

#include "fuzzer.h"
#include "level-promises.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  assert_level_promises (data, size);
  return 0;
}
