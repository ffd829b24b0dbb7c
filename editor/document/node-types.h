/* How each type of node is shown, and how a new one starts. */

#pragma once

#include <mayfly/tools/fields.h>

G_BEGIN_DECLS

/* As the level format spells it: "sphere_zone". */
const char *mayfly_node_type_get_keyword (MfNodeType type);

/* Translated. */
const char *mayfly_node_type_get_label (MfNodeType type);

/* A symbolic icon, such as "mayfly-sphere-zone-symbolic". */
const char *mayfly_node_type_get_icon_name (MfNodeType type);

/* A new node without an id or a name. `variant` picks among a few colours, so that new zones can be told apart. */
JsonNode *mayfly_node_type_new_json (MfNodeType type, guint variant);

G_END_DECLS
