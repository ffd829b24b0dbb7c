/* A level of any number of nodes. */

#pragma once

#include <glib.h>

/* Zones, each with a composite that shares it with the one before, and props whose triggers name them. With
 * @misspelt, every node has an unknown member and every reference dangles. */
static inline char *
make_level (int node_count, gboolean misspelt)
{
  GString *text = g_string_new ("{\"format\": \"mayfly-level\", \"version\": 1, \"nodes\": [\n");
  const char *zone = misspelt ? "zoen" : "zone";
  const char *position = misspelt ? "postion" : "position";

  for (int i = 0; i < node_count / 4; i++)
    g_string_append_printf (
        text,
        "%s{\"id\": \"group-%d\", \"type\": \"group\", \"%s\": [%d.5, 0, 1], \"children\": [\n"
        "  {\"id\": \"zone-%d\", \"type\": \"sphere_zone\", \"%s\": [0, 0.1, 0], \"rate\": 2, \"spawn\": {\"speed\": "
        "[4, 6], \"lifecycle\": {\"growing\": [0.5, 2], \"adult\": [1, 5], \"dying\": 1}}},\n"
        "  {\"id\": \"mix-%d\", \"type\": \"composite_zone\", \"%s\": [1, 0, 0], \"members\": [\"%s-%d\", "
        "\"%s-%d\"]},\n"
        "  {\"id\": \"lever-%d\", \"type\": \"prop\", \"%s\": [2, 0, 0], \"use\": {\"start\": [{\"target\": \"%s-%d\", "
        "\"spawn_count\": 5}]}}]}\n",
        i > 0 ? "," : "", i, position, i, i, position, i, position, zone, i, zone, MAX (i - 1, 0), i, position, zone,
        i);
  return g_string_free (g_string_append (text, "]}\n"), FALSE);
}
