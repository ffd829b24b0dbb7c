using static Mayfly.Native;

namespace Mayfly;

/// <summary>Its properties are JSON text.</summary>
public sealed record Node(string Id, string Name, NodeType Type, string Properties);

/// <summary>Its shape is the number that poses have for it, or -1 if the level uses none.</summary>
public sealed record Model(string Name, int Shape, string File, double Scale, bool Tint);

/// <summary>Its number is the one that poses have for it, or -1 if the level uses none.</summary>
public sealed record Material(string Name, int Number, string Texture, Blend Blend, bool Lit, int Columns, int Rows);

/// <summary>What a level says of itself.</summary>
public sealed unsafe class Level
{
    private readonly Dictionary<string, int> numbers = [];

    internal Level(LevelHandle level, Problem[] warnings)
    {
        Name = Text(mf_level_get_name(level));
        TickRate = mf_level_get_tick_rate(level);
        Properties = Text(mf_level_get_properties(level));
        Warnings = warnings;
        Nodes = List(mf_level_get_node_count(level), node => new Node(
            Text(mf_level_get_node_id(level, node)), Text(mf_level_get_node_name(level, node)),
            mf_level_get_node_type(level, node), Text(mf_level_get_node_properties(level, node))));
        Models = List(mf_level_get_model_count(level), index =>
        {
            ModelData data = *mf_level_get_model(level, index);
            return new Model(Text(data.Name), data.Shape, Text(data.File), data.Scale, data.Tint != 0);
        });
        Materials = List(mf_level_get_material_count(level), index =>
        {
            MaterialData data = *mf_level_get_material(level, index);
            return new Material(
                Text(data.Name), data.Material, Text(data.Texture), data.Blend, data.Lit != 0, data.Columns, data.Rows);
        });
        for (int node = 0; node < Nodes.Count; node++)
            numbers[Nodes[node].Id] = node;
    }

    public string Name { get; }
    public int TickRate { get; }

    /// <summary>As JSON text.</summary>
    public string Properties { get; }

    public IReadOnlyList<Node> Nodes { get; }
    public IReadOnlyList<Model> Models { get; }
    public IReadOnlyList<Material> Materials { get; }
    public IReadOnlyList<Problem> Warnings { get; }

    /// <summary>The number of the node with this id, which is its place in <see cref="Nodes"/>.</summary>
    public int FindNode(string id) =>
        numbers.TryGetValue(id, out int node) ? node : throw new KeyNotFoundException($"The level has no node “{id}”.");

    internal static T[] List<T>(int count, Func<int, T> make) => Enumerable.Range(0, count).Select(make).ToArray();

    internal int CheckNode(int node) =>
        node >= 0 && node < Nodes.Count ? node : throw new ArgumentOutOfRangeException(nameof(node));

    /// <summary>The number of the spawn zone with this id, if there is one.</summary>
    internal int? FindZone(string id) => numbers.TryGetValue(id, out int node) && IsZone(node) ? node : null;

    private bool IsZone(int node) =>
        Nodes[node].Type is NodeType.SphereZone or NodeType.BoxZone or NodeType.CylinderZone or NodeType.CompositeZone;

    internal int CheckZone(int zone) =>
        IsZone(CheckNode(zone))
            ? zone
            : throw new ArgumentException($"“{Nodes[zone].Id}” is not a spawn zone.", nameof(zone));
}
