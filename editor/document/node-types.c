/* How each type of node is shown, and how a new one starts. */

#include "config.h"

#include "document/node-types.h"

#include "document/json-edit.h"

#include <glib/gi18n.h>
#include <mayfly/tools/document.h>

static const struct
{
  const char *icon_name;
  const char *settings;
} node_types[] = {
  [MF_NODE_GROUP] = { "mayfly-group-symbolic", "{}" },

  /* A small fountain. */
  [MF_NODE_SPHERE_ZONE] = { "mayfly-sphere-zone-symbolic",
                            "{ \"rate\": 30, \"spawn\": {"
                            "  \"materials\": [\"matte\", \"shiny\"], \"direction\": \"up\", \"spread\": 28,"
                            "  \"speed\": [2.2, 3.2], \"angular_speed\": [30, 120], \"acceleration\": [0, -1.3, 0],"
                            "  \"size\": [0.2, 0.45], \"color\": { \"saturation\": [0.55, 0.85], \"value\": [0.85, 1] "
                            "},"
                            "  \"lifecycle\": { \"growing\": [0.3, 0.6], \"adult\": [2, 3], \"dying\": [0.6, 1.2] } } "
                            "}" },

  /* A field of rising bubbles. */
  [MF_NODE_BOX_ZONE] = { "mayfly-box-zone-symbolic",
                         "{ \"position\": [0, 0.5, 0], \"scale\": [6, 1, 6], \"rate\": 25, \"spawn\": {"
                         "  \"shapes\": [\"sphere\"], \"materials\": [\"shiny\"], \"direction\": \"up\","
                         "  \"speed\": [0.3, 0.8], \"size\": [0.2, 0.55],"
                         "  \"color\": { \"saturation\": [0.5, 0.8], \"value\": [0.85, 1] },"
                         "  \"lifecycle\": { \"growing\": [0.5, 1], \"adult\": [2, 4], \"dying\": [0.5, 1] } } }" },

  [MF_NODE_COMPOSITE_ZONE] = { "mayfly-composite-zone-symbolic", "{ \"rate\": 20, \"spawn\": { \"direction\": \"up\", "
                                                                 "\"speed\": [0.5, 1.5], \"size\": [0.2, 0.45],"
                                                                 "  \"lifecycle\": { \"growing\": [0.5, 1], \"adult\": "
                                                                 "[2, 3], \"dying\": [0.5, 1] } } }" },

  /* A lid that a new spawn zone's shapes reach. */
  [MF_NODE_KILL_ZONE] = { "mayfly-kill-zone-symbolic",
                          "{ \"position\": [0, 3, 0], \"scale\": [4, 1, 4], \"dying_duration\": 0.3 }" },

  [MF_NODE_LIFE_ZONE] = { "mayfly-life-zone-symbolic",
                          "{ \"position\": [0, 1.5, 0], \"scale\": [5, 5, 5], \"dying_duration\": 0.3 }" },

  [MF_NODE_PROP] = { "mayfly-prop-symbolic", "{ \"position\": [0, 0.5, 0] }" },

  /* A bend around its origin, so that no point lies under its icon. */
  [MF_NODE_ROUTE] = { "mayfly-route-symbolic",
                      "{ \"points\": [[-6, 0, 2], [-2, 0, 2], [-2, 0, -2], [6, 0, -2]], \"rounding\": 1 }" },

  /* A floor whose top is the ground. */
  [MF_NODE_BARRIER] = { "mayfly-barrier-symbolic",
                        "{ \"position\": [0, -0.1, 0], \"scale\": [10, 0.2, 10], \"friction\": 0.1 }" },

  /* A ring that rises in a spiral. */
  [MF_NODE_CYLINDER_ZONE] = { "mayfly-cylinder-zone-symbolic",
                              "{ \"position\": [0, 0.25, 0], \"scale\": [2, 0.5, 2], \"rate\": 40,"
                              "  \"inner_radius\": 0.8, \"spawn\": {"
                              "  \"materials\": [\"matte\", \"shiny\"], \"direction\": \"up\", \"speed\": [0.6, 1.1],"
                              "  \"swirl\": [40, 70], \"size\": [0.15, 0.35],"
                              "  \"color\": { \"saturation\": [0.5, 0.8], \"value\": [0.85, 1] },"
                              "  \"lifecycle\": { \"growing\": [0.3, 0.6], \"adult\": [2, 3], \"dying\": [0.5, 1] } } "
                              "}" },

  [MF_NODE_INSTANCE] = { "mayfly-instance-symbolic", "{}" },
};

G_STATIC_ASSERT (G_N_ELEMENTS (node_types) == MF_N_NODE_TYPES);

static const MfChoice *
get_choice (MfNodeType type)
{
  return &mf_field_find (mf_node_field (), "type")->choices[type];
}

const char *
mayfly_node_type_get_keyword (MfNodeType type)
{
  return get_choice (type)->keyword;
}

const char *
mayfly_node_type_get_label (MfNodeType type)
{
  return _ (get_choice (type)->label);
}

const char *
mayfly_node_type_get_icon_name (MfNodeType type)
{
  return node_types[type].icon_name;
}

JsonNode *
mayfly_node_type_new_json (MfNodeType type, guint variant)
{
  static const MfValue hues[] = {
    { { 0.48, 0.62 } }, { { 0.02, 0.13 } }, { { 0.74, 0.9 } }, { { 0.22, 0.4 } }, { { 0.92, 0.03 } },
  };
  static const char hue_path[] = "spawn/color/hue";
  JsonNode *json = mf_document_read_fragment (mf_node_field (), node_types[type].settings, NULL);

  mayfly_json_update (&json, "type", mayfly_json_new_text (mayfly_node_type_get_keyword (type)));
  if (MF_TYPE_BIT (type) & MF_TYPES_SPAWN_ZONE)
    mayfly_json_update (
        &json, hue_path,
        mf_field_new_json (mf_field_find (mf_node_field (), hue_path), &hues[variant % G_N_ELEMENTS (hues)]));
  return json;
}
