// The installed package. tests/bindings/check runs this in a folder with the examples and their hashes.

using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Mayfly;

internal static class Tests
{
    private static readonly byte[] Sample = File.ReadAllBytes("sample.level.json");
    private static readonly byte[] Faster = Edit("\"speed\": 2", "\"speed\": 3");

    private static void Main()
    {
        Action[] tests =
        [
            ExamplesHaveTheHashesOfTheCommandLine,
            TheManualsProgramRuns,
            ALevelDescribesItself,
            AShapeIsWhereTheRulesPutIt,
            LeftHandedInstancesAreMirrored,
            BatchesAreSortedFarFirst,
            QueriesFindShapesByPlaceAndLayer,
            AGameGoesOnInAnEditedLevel,
            InputsActAndEventsTell,
            SeekingBackAndRestoringGiveTheSameRun,
            BehavioursRun,
            ABadLevelHasItsPlace,
            MisuseIsAnException,
            AFrameMakesNoGarbage,
            TenThousandLoadsLeakNothing,
        ];
        foreach (Action test in tests)
        {
            test();
            Console.WriteLine($"ok {test.Method.Name}");
        }
    }

    private static byte[] Edit(string old, string edited) => Encoding.UTF8.GetBytes(Encoding.UTF8.GetString(Sample).Replace(old, edited));

    private static void Equal<T>(T found, T expected, [CallerLineNumber] int line = 0)
    {
        if (!Equals(found, expected))
            throw new InvalidDataException($"line {line}: {found} is not {expected}");
    }

    private static void Near(Vector3 found, Vector3 expected, [CallerLineNumber] int line = 0) =>
        Equal(Vector3.Distance(found, expected) < 1e-4 ? expected : found, expected, line);

    private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidDataException($"line {line}: there is no {typeof(T)}");
    }

    private static void ExamplesHaveTheHashesOfTheCommandLine()
    {
        foreach (string[] words in File.ReadAllLines("hashes").Select(line => line.Split(' ')))
        {
            using var sim = Simulation.Load(File.ReadAllBytes($"{words[0]}.json"));
            sim.Seek(20);
            Equal((words[0], sim.Hash), (words[0], words[1]));
        }
    }

    private static void TheManualsProgramRuns()
    {
        var (console, printed) = (Console.Out, new StringWriter());
        Console.SetOut(printed);
        Program.Main();
        Console.SetOut(console);
        Equal(File.ReadAllLines("hashes").Contains($"fountain {printed.ToString().Trim().Split(' ')[^1]}"), true);
    }

    private static void ALevelDescribesItself()
    {
        using var sim = Simulation.Load(Sample);
        Equal((sim.Level.Name[^1], sim.Level.TickRate, sim.Seed), ('é', 50, 7u));
        Equal(sim.Level.Nodes[1], new Node("roof", "roof", NodeType.Barrier, "{}"));
        Equal(sim.Level.Materials[0], new Material("game:ink", 256, "", Blend.Additive, true, 4, 2));
    }

    private static void AShapeIsWhereTheRulesPutIt()
    {
        using var sim = Simulation.Load(Sample);
        ShapeId id = sim.Spawn(0);
        sim.SetTag(id, ulong.MaxValue);
        sim.Seek(1);

        Equal(sim.TryGetShape(id, out Shape shape), true);
        Near(shape.Position, new(1, 4, 3));
        Equal((shape.Id, shape.Phase, shape.Age, shape.AdultDuration, shape.Size, shape.Color.Red, shape.Tag),
            (id, Phase.Adult, 1.0, 4.0, 0.5f, (byte)255, ulong.MaxValue));
        Equal((sim.TryGetMotion(id, out Vector3 velocity, out float progress), progress), (true, 0.25f));
        Near(velocity, new(0, 2, 0));
        Equal((sim.GetLook(0).Proportions, sim.GetLook(0).TrailWidth), (new Vector3(1, 2, 3), 0.25f));

        var trail = new Vector3[2];
        Equal(sim.TryGetTrail(id, trail), true);
        Near(trail[1], new(1, 3, 3));

        Poses poses = sim.GetPoses();
        Near(new(poses.X[0], poses.Y[0], poses.Z[0]), new(1, 4, 3));
        Equal((poses.Count, poses.Id[0], poses.Progress[0], poses.Billboard[0], poses.Color[0].Green), (1, id, 0.25f, true, (byte)0));
        Equal((sim.GetShapeName(poses.Shape[0]), sim.GetMaterialName(poses.Material[0])), ("cone", "game:ink"));
        Equal((sim.Kill(id), sim.Kill(id), sim.Counts.Destroyed, sim.GetPopulation(0)), (true, false, 1L, 0));
    }

    private static void LeftHandedInstancesAreMirrored()
    {
        using var sim = Simulation.Load(File.ReadAllBytes("fountain.json"));
        sim.Seek(3);
        sim.Step();
        Poses poses = sim.GetPoses();
        Matrix4x4[] right = new Matrix4x4[1], left = new Matrix4x4[1];
        var colors = new Vector4[1];
        Vector3 corner = new(1, 2, 3), mirror = new(-1, 1, 1);

        Equal(poses.FillInstances(poses.Shape[0], poses.Material[0], right, colors), 1);
        poses.FillInstances(poses.Shape[0], poses.Material[0], left, colors, new() { Handedness = Handedness.Left });
        sim.TryGetShape(poses.Id[0], out Shape shape);
        Near(Vector3.Transform(corner, right[0]), shape.Position + Vector3.Transform(corner * shape.Size, shape.Rotation));
        Near(Vector3.Transform(corner * mirror, left[0]), Vector3.Transform(corner, right[0]) * mirror);
        Equal(colors[0].Z, shape.Color.Blue / 255f);
    }

    private static void BatchesAreSortedFarFirst()
    {
        using var sim = Simulation.Load(Sample);
        sim.Spawn();
        sim.Seek(1);
        sim.Spawn();
        Poses poses = sim.GetPoses();
        Batch batch = poses.GetBatch(0);
        var (matrices, colors) = (new Matrix4x4[2], new Vector4[2]);

        Equal((poses.BatchCount, batch.Shape, batch.Material, batch.Count, batch.IsFaded), (1, 8, 256, 2, false));
        Equal(poses.FillInstances(8, 256, matrices, colors, new() { FarFirst = true, CameraPosition = new(0, 9, 0) }), 2);
        Near(matrices[0].Translation, new(1, 2, 3));
        Throws<ArgumentException>(() => poses.GetBatch(1));
        Throws<ArgumentException>(() => poses.FillInstances(8, 256, matrices, colors, new() { Part = 3 }));
        sim.Step();
        Throws<InvalidOperationException>(() => poses.FillInstances(8, 256, matrices, colors));
    }

    private static void QueriesFindShapesByPlaceAndLayer()
    {
        using var sim = Simulation.Load(Sample);
        ShapeId first = sim.Spawn();
        sim.Seek(1);
        ShapeId second = sim.Spawn();
        Poses poses = sim.GetPoses(0.5f);
        var found = new ShapeId[1];

        Equal((sim.FindInSphere(new(1, 3, 3), 1.1f, found, sim.FindLayer("Drops")), found[0]), (2, first));
        Equal((sim.FindInBox(new(0, 3, 0), new(9, 0, 9), found), found[0]), (1, second));
        Equal(sim.FindInBox(new(0, 3, 0), new(9, 0, 9), found, layers: 2), 0);
        Equal((sim.FindNearest(new(1, 2, 0), out float distance), distance), (second, 3f));
        Equal(sim.FindNearest(new(1, 2, 0), out _, reach: 2), ShapeId.None);
        Equal(sim.FindAlongRay(new(1, 9, 3), -Vector3.UnitY, out distance), first);
        Near(new(distance, Math.Max(poses.Y[0], poses.Y[1]), 0), new(5 - (0.7072f * 0.5f * 3), 3.98f, 0));
        Throws<ArgumentException>(() => sim.FindInSphere(default, -1, found));
        Throws<ArgumentException>(() => sim.FindNearest(new(float.NaN), out _));
        Throws<KeyNotFoundException>(() => sim.FindLayer("Coins"));
    }

    private static void AGameGoesOnInAnEditedLevel()
    {
        using var sim = Simulation.Load(Sample);
        Behaviour<int> fuse = sim.RegisterBehaviour<int>("game:fuse", Burn);
        ShapeId old = sim.Spawn();
        byte[] save = sim.Save(lasting: true);
        Poses poses = sim.GetPoses();

        Equal(sim.Reload(Faster).Count, 0);
        Throws<InvalidOperationException>(() => _ = poses.Size.Length);
        ShapeId young = sim.Spawn();
        sim.Seek(0.5);
        Equal(Throws<MayflyException>(() => sim.Reload(Sample.AsSpan(0, 1))).Code, "syntax");
        Equal(Throws<MayflyException>(() => sim.Reload(Sample, [])).Code, "snapshot_damaged");
        Equal(sim.TryGetShape(old, out Shape slow) & sim.TryGetShape(young, out Shape fast), true);
        Near(new(slow.Position.Y, fast.Position.Y, 0), new(3, 3.5f, 0));

        fuse.AttachToZone(0, 10);
        Equal(sim.Reload(Edit("\"jet\"", "\"spout\""), save).Single().StartsWith("The shapes of “jet”", StringComparison.Ordinal), true);
        Equal((sim.Tick, sim.Level.FindNode("spout"), sim.Population), (0L, 0, 0));

        // The new game's zone has the number of the one with the fuse, but is another.
        sim.Restart(1);
        sim.Spawn();
        sim.Seek(2);
        Equal(sim.Population, 1);
    }

    private static void InputsActAndEventsTell()
    {
        using var sim = Simulation.Load(Sample, new() { Events = EventKinds.Emit | EventKinds.Hit });
        int lever = sim.Level.FindNode("lever");
        sim.Emit("pull");
        sim.Seek(2);
        Equal((sim.TryTakeEvent(out var ding, out string name), ding.Kind, name), (true, EventKinds.Emit, "ding"));
        Equal((sim.TryTakeEvent(out var hit, out _), hit.Kind, hit.By, MathF.Round(hit.Position.Y)), (true, EventKinds.Hit, 1, 5f));
        Equal((sim.GetFlag("pulled"), sim.GetFlag(new string('é', 999)), sim.Counts.Spawned), (true, false, 3L));

        sim.MoveNode(lever, position: new(4, 5, 6));
        NodeState state = sim.GetNode(lever);
        Equal((state.Matrix.Translation, state.Enabled, state.Color.Blue), (new Vector3(4, 5, 6), true, (byte)0x30));
        sim.Veto(lever, true);
        sim.Use(lever);
        sim.SetRate(0, 10);
        sim.Seek(3);
        Equal(sim.Counts.Spawned, 13L);
    }

    private static void SeekingBackAndRestoringGiveTheSameRun()
    {
        using var sim = Simulation.Load(File.ReadAllBytes("fountain.json"), new() { Seed = uint.MaxValue });
        sim.Seek(2);
        var (hash, snapshot) = (sim.Hash, sim.Save());
        foreach (Action goBack in new Action[] { () => sim.Seek(2), () => sim.Restore(snapshot) })
        {
            sim.Seek(3);
            goBack();
            Equal((sim.Hash, sim.Seed), (hash, uint.MaxValue));
        }
        Equal(Throws<MayflyException>(() => sim.Restore(snapshot.AsSpan(0, 100))).Code, "snapshot_damaged");
        Equal(Throws<MayflyException>(() => sim.Restore([])).Code, "snapshot_damaged");
        Equal(sim.Hash, hash);
    }

    private static bool Burn(Simulation sim, ShapeId shape, ref int ticksLeft) => --ticksLeft > 0 || !sim.Kill(shape);

    private static void BehavioursRun()
    {
        using var sim = Simulation.Load(Sample);
        sim.RegisterBehaviour<int>("game:fuse", Burn).AttachToZone(0, 10);
        for (int game = 0; game < 2; game++)
        {
            sim.Restart(1);
            sim.Spawn();
            GC.Collect();
            sim.Seek(0.18);
            Equal(sim.Population, 1);
            sim.Step();
            Equal(sim.Population, 0);
        }

        sim.RegisterBehaviour("game:rash", (Simulation own, ShapeId _, ref byte _) => own.Advance(1) > 0).Attach(sim.Spawn(), 0);
        Throws<InvalidOperationException>(sim.Step);
    }

    private static void ABadLevelHasItsPlace()
    {
        byte[] bad = Encoding.UTF8.GetBytes(Encoding.UTF8.GetString(Sample).Replace("\"seed\": 7", "\"seed\": -7"));
        var error = Throws<MayflyException>(() => Simulation.Load(bad));
        Equal((error.Code, error.Problems[0].JsonPointer, error.Problems[0].Line), ("invalid", "/seed", 5));
        Equal(Throws<MayflyException>(() => Simulation.Load([])).Code, "syntax");
    }

    private static void MisuseIsAnException()
    {
        var sim = Simulation.Load(Sample);
        Throws<KeyNotFoundException>(() => sim.Level.FindNode("nobody"));
        foreach (Action misuse in new Action[] { () => sim.Use(3), () => sim.Spawn(2), () => sim.Seek(double.NaN) })
            Throws<ArgumentException>(misuse);

        Poses poses = sim.GetPoses();
        sim.Step();
        Throws<InvalidOperationException>(() => _ = poses.Size.Length);
        sim.Dispose();
        sim.Dispose();
        foreach (Action misuse in new Action[] { () => _ = sim.Hash, () => sim.Seek(1), () => sim.Restart(1), () => sim.GetNode(0) })
            Throws<ObjectDisposedException>(misuse);
    }

    private static void AFrameMakesNoGarbage()
    {
        using var sim = Simulation.Load(Sample, new() { Events = EventKinds.Emit | EventKinds.Born });
        var (matrices, colors) = (new Matrix4x4[999], new Vector4[999]);
        long before = 0;
        sim.RegisterBehaviour<int>("game:fuse", Burn).AttachToZone(0, 10);

        for (int frame = 0; frame < 200; frame++)
        {
            before = frame == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
            sim.Emit("pull");
            sim.MoveNode(2, position: Vector3.One);
            sim.Advance(0.02);
            while (sim.TryTakeEvent(out _, out _))
                sim.GetNode(2, sim.Blend);
            sim.GetPoses(sim.Blend).FillInstances(8, 256, matrices, colors, new() { Handedness = Handedness.Left });
            sim.FindNearest(Vector3.One, out _, layers: sim.FindLayer("Drops"));
            sim.FindInSphere(Vector3.One, 9, default);
        }
        Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
        Equal(colors[0], new Vector4(1, 0, 0, 1));
    }

    [StructLayout(LayoutKind.Explicit, Size = 80)]
    private struct MallocInfo
    {
        [FieldOffset(56)] public long InUse;
    }

    [DllImport("libc.so.6")]
    private static extern MallocInfo mallinfo2();

    private static void TenThousandLoadsLeakNothing()
    {
        static long Cycle(int count)
        {
            for (int i = 0; i < count; i++)
            {
                using var sim = Simulation.Load(Sample);
                sim.Spawn();
                sim.Restore(sim.Save());
                sim.Reload(Faster, sim.Save(lasting: true));
                Throws<MayflyException>(() => Simulation.Load(Sample.AsSpan(0, 1)));
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
            return mallinfo2().InUse;
        }

        // A leak grows in every round, by a block of 32 bytes or more for each load. The JIT's own memory grows in a few.
        long[] sizes = Enumerable.Range(0, 11).Select(_ => Cycle(1000)).ToArray();
        long least = sizes.Zip(sizes.Skip(1), (before, after) => after - before).Min();
        Equal(Math.Max(least, 16 * 1000), 16 * 1000);
    }
}
