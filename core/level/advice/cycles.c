/* Cycles of offspring that multiply without end.
 *
 * Zones make a graph, with an edge for the mean number of spawns that one shape of a zone asks of another. Each
 * strongly connected part of it is judged by itself: the numbers of descendants are worked out again and again, and
 * either grow or not. Going through the zones in the order in which the walk left them carries a change round a whole
 * cycle in one pass, so a fixed number of passes will do. */

#include "level/advice/advice.h"

#define PASSES 64
#define LEAST_GROWTH 1.05 /* over the later half of them */
#define MOST_DESCENDANTS 1e150

typedef struct
{
  /* Tarjan's walk, with its stacks threaded through the zones, because a chain may be as long as the level. */
  int found;  /* when, from 1 */
  int lowest; /* the earliest that it leads back to */
  int caller;
  int below; /* on the stack of zones that have no part yet */
  unsigned next_edge;
  int part; /* its first zone, or MF_NO_NODE */

  double descendants, before;
  double largest, growth; /* of a part, in its first zone */
} Vertex;

typedef struct
{
  const MfAdviser *adviser;
  Vertex *vertices;
  int *order;
  int count;           /* of `order` */
  bool despite_limits; /* whether to follow what a limit that destroys sets off */
} Graph;

static unsigned
count_edges (const MfNodeDefinition *node)
{
  return node->spawn == NULL ? 0 : mf_passes_spawns_on (node) ? node->members.count : node->spawn->offspring.count;
}

static double
get_offspring_weight (const Graph *graph, int zone, const MfOffspring *offspring)
{
  const MfLevelDefinition *level = graph->adviser->level;
  const MfNodeDefinition *node = &level->nodes[zone];
  bool at_death = offspring->when == MF_WHEN_DYING || offspring->when == MF_WHEN_GONE;
  uint32_t causes = (mf_spawn_never_dies (node->spawn) ? 0 : 1u << MF_CAUSE_AGE)
                    | (graph->adviser->mortal_layers >> node->layer & 1) << MF_CAUSE_ZONE;

  if (level->extras[zone]->limit > 0 || level->population_limit > 0)
    {
      bool waits = (level->extras[zone]->limit > 0 && level->extras[zone]->limit_policy == MF_LIMIT_WAIT)
                   || (level->population_limit > 0 && level->limit_policy == MF_LIMIT_WAIT);

      if (waits || !graph->despite_limits || !at_death)
        return 0;
      causes = 1u << MF_CAUSE_LIMIT;
    }
  if (!mf_offspring_can_come (graph->adviser, node, offspring) || (at_death && !(offspring->causes & causes)))
    return 0;
  return offspring->when == MF_WHEN_LIVING ? offspring->rate * mf_get_mean_life (node->spawn)
                                           : mf_get_mean_count (offspring->count);
}

/* Returns the edge's weight. */
static double
get_edge (const Graph *graph, int zone, unsigned index, int *to)
{
  const MfNodeDefinition *node = &graph->adviser->level->nodes[zone];

  if (mf_passes_spawns_on (node))
    {
      *to = node->members.items[index];
      return 1.0 / node->members.count;
    }
  *to = node->spawn->offspring.items[index].zone;
  return get_offspring_weight (graph, zone, &node->spawn->offspring.items[index]);
}

static void
find_parts_from (Graph *graph, int start, int *clock)
{
  Vertex *vertices = graph->vertices;
  int top = MF_NO_NODE;

  vertices[start].caller = MF_NO_NODE;
  for (int at = start; at != MF_NO_NODE;)
    {
      Vertex *vertex = &vertices[at];
      int to = at;

      if (vertex->found == 0)
        {
          ++*clock;
          *vertex = (Vertex){ *clock, *clock, vertex->caller, top, 0, MF_NO_NODE, .descendants = 1, .growth = 1 };
          top = at;
        }
      if (vertex->next_edge < count_edges (&graph->adviser->level->nodes[at]))
        {
          double weight = get_edge (graph, at, vertex->next_edge, &to);

          if (weight > 0 && vertices[to].found == 0)
            {
              vertices[to].caller = at;
              at = to;
              continue;
            }
          if (weight > 0 && vertices[to].part == MF_NO_NODE)
            vertex->lowest = MIN (vertex->lowest, vertices[to].lowest);
          vertex->next_edge++;
          continue;
        }
      for (; vertex->lowest == vertex->found && vertex->part == MF_NO_NODE; top = vertices[top].below)
        vertices[top].part = at;
      graph->order[graph->count++] = at;
      at = vertex->caller;
    }
}

static void
count_descendants (Graph *graph, int zone)
{
  Vertex *vertex = &graph->vertices[zone];
  double sum = 0;

  for (unsigned i = 0; i < count_edges (&graph->adviser->level->nodes[zone]); i++)
    {
      int to = zone;
      double weight = get_edge (graph, zone, i, &to);

      if (graph->vertices[to].part == vertex->part)
        sum += weight * graph->vertices[to].descendants;
    }
  vertex->before = vertex->descendants;
  vertex->descendants = MIN (sum, MOST_DESCENDANTS);
}

/* Each pass goes only half way, which keeps the numbers from swinging, and scales each part's largest back to 1. */
static void
measure_growth (Graph *graph, bool counts)
{
  Vertex *vertices = graph->vertices;

  for (int i = 0; i < graph->count; i++)
    {
      count_descendants (graph, graph->order[i]);
      vertices[i].largest = 0;
    }
  for (int i = 0; i < graph->count; i++)
    {
      vertices[i].descendants = (vertices[i].descendants + vertices[i].before) / 2;
      vertices[vertices[i].part].largest = MAX (vertices[vertices[i].part].largest, vertices[i].descendants);
    }
  for (int i = 0; i < graph->count; i++)
    {
      vertices[i].descendants /= vertices[vertices[i].part].largest;
      if (counts && vertices[i].part == i)
        vertices[i].growth = MIN (vertices[i].growth * vertices[i].largest, MOST_DESCENDANTS);
    }
}

/* Returns the index of a zone's first offspring that stays in a part which grows, or -1. */
static int
find_multiplying_offspring (const Graph *graph, int zone)
{
  const MfNodeDefinition *node = &graph->adviser->level->nodes[zone];
  int part = graph->vertices[zone].part;

  if (graph->vertices[part].growth < LEAST_GROWTH || mf_passes_spawns_on (node))
    return -1;
  for (unsigned i = 0; i < count_edges (node); i++)
    {
      int to = zone;

      if (get_edge (graph, zone, i, &to) > 0 && graph->vertices[to].part == part)
        return (int) i;
    }
  return -1;
}

static void
report_cycle (const Graph *graph, int zone, int index)
{
  MfProblemList *problems = graph->adviser->problems;
  MfExcerpt name = mf_excerpt (graph->adviser->level->nodes[zone].name);
  MfPlace spawn = mf_adviser_get_place (graph->adviser, zone, "spawn");
  MfPlace list = mf_place_member (&spawn, "offspring");
  MfPlace place = mf_place_element (&list, index);

  if (graph->despite_limits)
    mf_report_hint (problems, &place,
                    _ ("The shapes of “%s” that the limit destroys have offspring too, so it may never stop "
                       "destroying them. Leave \"limit\" out of the causes, or wait at the limit."),
                    name.text);
  else
    mf_report_warning (problems, &place,
                       _ ("The shapes of “%s” multiply: each has more than one descendant on average, and nothing "
                          "limits them. Give the zone or the level a limit."),
                       name.text);
}

static bool
judge_cycles (Graph *graph)
{
  int count = graph->adviser->level->node_count;
  int clock = 0;
  bool found = false;

  memset (graph->vertices, 0, count * sizeof (Vertex));
  graph->count = 0;
  for (int i = 0; i < count; i++)
    if (graph->vertices[i].found == 0)
      find_parts_from (graph, i, &clock);
  for (int pass = 0; pass < PASSES; pass++)
    measure_growth (graph, pass >= PASSES / 2);
  for (int i = 0; i < count; i++)
    {
      int index = find_multiplying_offspring (graph, i);

      if (index < 0)
        continue;
      report_cycle (graph, i, index);
      graph->vertices[graph->vertices[i].part].growth = 0;
      found = true;
    }
  return found;
}

void
mf_advise_on_cycles (MfAdviser *adviser)
{
  MfMemory *scratch = adviser->compiler->scratch;
  int count = adviser->level->node_count;
  Graph graph = { adviser, mf_memory_new (scratch, Vertex, count), mf_memory_new (scratch, int, count) };

  if (scratch->exhausted || judge_cycles (&graph) || !adviser->problems->wants_hints)
    return;
  graph.despite_limits = true;
  judge_cycles (&graph);
}
