// The enums and structs of runtime.h, member for member.

using System.Numerics;

namespace Mayfly;

public enum NodeType { Group, SphereZone, BoxZone, CompositeZone, KillZone, LifeZone, Prop, Route, Barrier, CylinderZone }

public enum Phase { Growing, Adult, Dying }

public enum Cause { Age, Limit, Zone, Destroyed }

public enum UseState { None, Start, Success, Failure, End }

public enum Blend { Opaque, Alpha, Additive }

[Flags]
public enum HeldParts { None = 0, Movement = 1, Animation = 2, Sound = 4 }

[Flags]
public enum EventKinds
{
    None = 0,
    Born = 1 << 0,
    Dying = 1 << 1,
    Gone = 1 << 2,
    State = 1 << 3,
    Sound = 1 << 4,
    Animation = 1 << 5,
    Movement = 1 << 6,
    Emit = 1 << 7,
    TriggerStarted = 1 << 8,
    TriggerFinished = 1 << 9,
    Capacity = 1 << 10,
    Hit = 1 << 11,

    /// <summary>No event: has the position set in every event of a shape.</summary>
    Positions = 1 << 12,
}

/// <summary>A handle that is safe to keep after its shape is gone.</summary>
public enum ShapeId : ulong { None }

/// <summary>In sRGB. Alpha is 255: opacity is given apart.</summary>
public readonly struct Color
{
    public readonly byte Red, Green, Blue, Alpha;
}

public readonly struct Counts
{
    public readonly int Population, Growing, Adult, Dying;
    public readonly long Spawned, DiedOfAge, DiedOfLimit, DiedInZone, Destroyed, Dropped;
}

/// <summary>How all the shapes of one zone are drawn.</summary>
public readonly struct Look
{
    public readonly Vector3 Proportions;
    public readonly float TrailSeconds, TrailWidth;
}

public readonly struct Shape
{
    public readonly ShapeId Id, Focal;
    public readonly ulong Key;
    public readonly int Satellite, Zone, Layer, Kind, Material;
    public readonly Color Color, SecondColor, ThirdColor;
    public readonly Phase Phase;
    public readonly Cause Cause;
    public readonly long BirthTick;
    public readonly double Age, GrowingDuration, AdultDuration, DyingDuration;
    public readonly Vector3 Position;
    public readonly Quaternion Rotation;
    public readonly float Size, FullSize, Opacity;
    public readonly ulong Tag;
}

public readonly struct NodeState
{
    public readonly Matrix4x4 Matrix;
    public readonly Quaternion Axes;
    private readonly int enabled;
    public readonly UseState State;
    public readonly int Trigger;
    public readonly double Rate;
    public readonly int Shape, Material;
    public readonly Color Color;

    public bool Enabled => enabled != 0;
}

/// <summary>Its kind says which members mean something: see MfEventKind in the API reference.</summary>
public readonly struct SimulationEvent
{
    public readonly EventKinds Kind;
    public readonly long Tick;
    public readonly int Node;
    public readonly ShapeId Shape;
    public readonly ulong Tag;
    public readonly Cause Cause;
    public readonly int By;
    public readonly UseState State;
    public readonly int Trigger;
    internal readonly IntPtr NativeName;
    public readonly double Duration, Volume;
    public readonly ulong Hold, Key;
    private readonly int hasParent;
    private readonly ulong parentKey;
    public readonly Vector3 Position;

    public ulong? ParentKey => hasParent != 0 ? parentKey : null;
}
