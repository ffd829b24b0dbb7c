/* Levels written in a line, and what to expect of them. In all these texts ' stands for ". */

#pragma once

#include "both-libraries.h"
#include "level-promises.h"
#include "scratch.h"

/* A level with these members, with these nodes, and with one zone "z", or one prop "p", that has these members. */
#define LEVEL(members) "{'format': 'mayfly-level', 'version': 1, 'population_limit': 9, " members "}"
#define NODES(nodes) LEVEL ("'nodes': [" nodes "]")
#define ZONE(members) NODES ("{'id': 'z', 'type': 'box_zone', " members "}")
#define SPAWN(members) ZONE ("'spawn': {" members "}")
#define PROP(members) NODES ("{'id': 'p', 'type': 'prop', " members "}, {'id': 'g', 'type': 'group'}")
#define TRIGGER(members) PROP ("'use': {'start': [{" members "}]}")

char *json_text (const char *text);

/* These assert that the text parses. */
JsonNode *read_tree (const char *text);
char *save_text (const char *text);
char *dump_text (const char *text);

/* Returns the level's problems, a line each, and in @code its MfError, or -1 if it loads. */
char *list_problems (const char *text, int *code);

/* Returns the contents of one of the fuzzer's seeds. */
char *read_seed (const char *name);

/* Returns a valid value that is not the default, of a row that is no object or list. A reference is to @id. */
JsonNode *new_other_value (const MfField *field, const char *id);
