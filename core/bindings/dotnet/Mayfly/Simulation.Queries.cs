// Finding shapes at the current tick. These change nothing, so poses stay good, and a behaviour may call them.

using System.Numerics;
using static Mayfly.Native;

namespace Mayfly;

public sealed unsafe partial class Simulation
{
    /// <summary>Layers are a bit each.</summary>
    public const uint AllLayers = uint.MaxValue;

    /// <summary>The bit of the layer that the level gives this name.</summary>
    public uint FindLayer(string name)
    {
        int layer;
        fixed (byte* text = Utf8(name, stackalloc byte[NameRoom]))
            layer = mf_level_find_layer(level, text);
        return layer >= 0 ? 1u << layer : throw new KeyNotFoundException($"The level has no layer “{name}”.");
    }

    /// <summary>Writes the shapes whose centres are inside, oldest first, and returns how many there are: maybe more.</summary>
    public int FindInSphere(Vector3 centre, float radius, Span<ShapeId> found, uint layers = AllLayers)
    {
        CheckPoint(centre);
        fixed (ShapeId* place = found)
            return Checked(mf_sim_find_in_sphere(Handle, &centre, CheckLength(radius), layers, place, found.Length));
    }

    /// <summary>Like <see cref="FindInSphere"/>, for the box along the axes that has these opposite corners.</summary>
    public int FindInBox(Vector3 low, Vector3 high, Span<ShapeId> found, uint layers = AllLayers)
    {
        CheckPoint(low);
        CheckPoint(high);
        fixed (ShapeId* place = found)
            return Checked(mf_sim_find_in_box(Handle, &low, &high, layers, place, found.Length));
    }

    /// <summary>The shape whose centre is nearest, or <see cref="ShapeId.None"/>.</summary>
    public ShapeId FindNearest(Vector3 point, out float distance, float reach = float.PositiveInfinity, uint layers = AllLayers)
    {
        CheckPoint(point);
        distance = 0;
        fixed (float* place = &distance)
            return (ShapeId)Checked(mf_sim_find_nearest(Handle, &point, CheckLength(reach), layers, place));
    }

    /// <summary>The first shape whose bounding sphere the ray meets, or <see cref="ShapeId.None"/>.</summary>
    public ShapeId FindAlongRay(
        Vector3 origin, Vector3 direction, out float distance, float reach = float.PositiveInfinity, uint layers = AllLayers)
    {
        CheckPoint(origin);
        CheckPoint(direction);
        distance = 0;
        fixed (float* place = &distance)
            return (ShapeId)Checked(mf_sim_find_along_ray(Handle, &origin, &direction, CheckLength(reach), layers, place));
    }

    private static void CheckPoint(Vector3 point)
    {
        if (!float.IsFinite(point.X) || !float.IsFinite(point.Y) || !float.IsFinite(point.Z))
            throw new ArgumentOutOfRangeException(nameof(point));
    }

    private static float CheckLength(float length) => length >= 0 ? length : throw new ArgumentOutOfRangeException(nameof(length));
}
