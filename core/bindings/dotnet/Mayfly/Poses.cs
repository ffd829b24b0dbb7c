using System.Numerics;
using System.Runtime.InteropServices;

namespace Mayfly;

public enum Handedness
{
    /// <summary>Mayfly's own, and that of glTF, Godot and MonoGame.</summary>
    Right,

    /// <summary>Unity's: X is mirrored, as its glTF importers do.</summary>
    Left,
}

/// <summary>
/// Every shape, as spans of <see cref="Count"/> items in an order that means nothing. Once its simulation has changed or
/// given other poses, it throws. A span is a copy in memory that the simulation reuses, so keeping one never crashes.
/// </summary>
// They are not read-only because Debian's Mono cannot index or pin a ReadOnlySpan for another compiler's code.
public readonly unsafe struct Poses
{
    internal const int ColumnCount = 19;

    private readonly Simulation simulation;
    private readonly long generation;
    private readonly IntPtr* members;
    private readonly float blend;

    internal Poses(Simulation simulation, IntPtr* members, float blend)
    {
        this.simulation = simulation;
        this.members = members;
        this.blend = blend;
        generation = simulation.Generation;
        Count = *(int*)members;
    }

    public int Count { get; }
    public Span<float> X => Column<float>(1);
    public Span<float> Y => Column<float>(2);
    public Span<float> Z => Column<float>(3);
    public Span<float> RotationX => Column<float>(4);
    public Span<float> RotationY => Column<float>(5);
    public Span<float> RotationZ => Column<float>(6);
    public Span<float> RotationW => Column<float>(7);
    public Span<float> Size => Column<float>(8);
    public Span<float> Opacity => Column<float>(9);
    public Span<ushort> Shape => Column<ushort>(10);
    public Span<ushort> Material => Column<ushort>(11);
    public Span<Color> Color => Column<Color>(12);
    public Span<Color> SecondColor => Column<Color>(13);
    public Span<Color> ThirdColor => Column<Color>(14);

    /// <summary>Each is a <see cref="Mayfly.Phase"/>.</summary>
    public Span<byte> Phase => Column<byte>(15);

    public Span<ushort> Zone => Column<ushort>(16);
    public Span<ShapeId> Id => Column<ShapeId>(17);

    /// <summary>Where the rotation is only a roll about the line of sight. Empty if the level has no such shapes.</summary>
    public Span<bool> Billboard => Column<bool>(18);

    /// <summary>How far each is through its life, from 0 to 1.</summary>
    public Span<float> Progress => Column<float>(0);

    /// <summary>
    /// Writes a matrix and a colour (sRGB and opacity, 0 to 1) for each shape of one kind and material, as far as both
    /// spans have room, and returns how many. Billboards turn with the camera, whose rotation is in that handedness too.
    /// </summary>
    public int FillInstances(
        int shape, int material, Span<Matrix4x4> matrices, Span<Vector4> colors, Handedness handedness, Quaternion camera)
    {
        Span<float> x = X, y = Y, z = Z, qx = RotationX, qy = RotationY, qz = RotationZ, qw = RotationW;
        Span<float> size = Size, opacity = Opacity;
        Span<ushort> shapes = Shape, materials = Material, zones = Zone;
        Span<Color> color = Color;
        Span<bool> billboard = Billboard;
        float mirror = handedness == Handedness.Left ? -1 : 1;
        int count = 0, room = Math.Min(matrices.Length, colors.Length), zone = -1;
        Vector3 proportions = default;

        // A left-handed camera looks along its +Z, so what faces it is half a turn round.
        Quaternion facing = handedness == Handedness.Left ? camera * new Quaternion(0, 1, 0, 0) : camera;

        for (int row = 0; row < Count && count < room; row++)
        {
            if (shapes[row] != shape || materials[row] != material)
                continue;
            if (zones[row] != zone)
                proportions = simulation.GetLook(zone = zones[row]).Proportions;

            Quaternion rotation = new(qx[row], mirror * qy[row], mirror * qz[row], qw[row]);
            if (!billboard.IsEmpty && billboard[row])
                rotation = facing * rotation;
            matrices[count] = Matrix4x4.CreateScale(proportions * size[row]) * Matrix4x4.CreateFromQuaternion(rotation);
            matrices[count].Translation = new(mirror * x[row], y[row], z[row]);
            colors[count++] = new(color[row].Red / 255f, color[row].Green / 255f, color[row].Blue / 255f, opacity[row]);
        }
        return count;
    }

    private Span<T> Column<T>(int member) where T : unmanaged
    {
        if (simulation?.Generation != generation)
            throw new InvalidOperationException("These poses are of an earlier moment: call GetPoses again.");

        ref var copy = ref simulation.Columns[member];
        if (copy.Generation != generation)
        {
            IntPtr source = member == 0 ? Native.mf_sim_get_progress(simulation.Handle, blend) : members[member];
            copy.Size = source == IntPtr.Zero ? 0 : Count * sizeof(T);
            if (copy.Bytes == null || copy.Bytes.Length < copy.Size)
                copy.Bytes = new byte[2 * copy.Size];
            new ReadOnlySpan<byte>((void*)source, copy.Size).CopyTo(copy.Bytes);
            copy.Generation = generation;
            GC.KeepAlive(simulation);
        }
        return MemoryMarshal.Cast<byte, T>(copy.Bytes.AsSpan(0, copy.Size));
    }
}
