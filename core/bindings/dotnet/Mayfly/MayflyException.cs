namespace Mayfly;

/// <summary>One thing that is wrong with a level. Its line and column count from 1, and are 0 if not known.</summary>
public readonly struct Problem
{
    public readonly bool IsError;
    public readonly string JsonPointer, Message;
    public readonly int Line, Column;

    internal Problem(Native.ProblemData data) =>
        (IsError, JsonPointer, Message, Line, Column) =
            (data.Severity == 1, Native.Text(data.Pointer), Native.Text(data.Message), data.Line, data.Column);
}

/// <summary>A level or a snapshot was refused, or memory has run out.</summary>
public sealed class MayflyException : Exception
{
    private MayflyException(string code, string message, Problem[] problems) : base(message) =>
        (Code, Problems) = (code, problems);

    /// <summary>Such as syntax, invalid, snapshot_damaged or memory.</summary>
    public string Code { get; }

    public IReadOnlyList<Problem> Problems { get; }

    internal static MayflyException OutOfMemory() => new("memory", "Mayfly has run out of memory.", []);

    internal static unsafe MayflyException From(Native.Failure* failure, Problem[] problems) =>
        new(Native.Text(Native.mf_error_get_name(failure->Code)), Native.Text((IntPtr)failure->Message), problems);
}
