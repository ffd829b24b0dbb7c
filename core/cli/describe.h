/* The level format described from the field table. Both texts are in English, whatever the locale: they are files of
 * the project too. */

#pragma once

/* Returns the JSON Schema. */
char *mf_describe_as_schema (void);

/* Returns the manual's format reference, in Markdown. */
char *mf_describe_as_reference (void);
