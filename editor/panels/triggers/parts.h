/* The parts that a card may have, and how a new one starts. A card is a trigger or an entry of `on`. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

gboolean mayfly_card_field_is_trigger (const MfField *card);

/* Whether a member of a card is something to add, and not a setting of another part. */
gboolean mayfly_field_is_part (const MfField *member);

/* Whether a member that is no part has a meaning on @card, which may be NULL. */
gboolean mayfly_setting_applies (const MfField *member, JsonNode *card);

/* A menu of the parts of @card that @json, which may be NULL, lacks. Each item runs @action with the part's key. */
GMenuModel *mayfly_parts_new_menu (const MfField *card, JsonNode *json, const char *action);

/* Adds a part to the card at @path, with values that show at once what it does. */
void mayfly_parts_add (MayflyDocument *document, MayflyKey key, const char *path, const char *part);

G_END_DECLS
