// A stand-in for the few parts of Unity's API that the example in the exported class uses, with their
// float signatures. Its Main plays that example in each line of scenes.txt.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) { this.x = x; this.y = y; }
        public static Vector2 up => new Vector2(0, 1);
        public static Vector2 down => new Vector2(0, -1);
        public static Vector2 left => new Vector2(-1, 0);
        public static Vector2 right => new Vector2(1, 0);
        public float magnitude => (float)Math.Sqrt(x * x + y * y);
        public Vector2 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : new Vector2();
        public static Vector2 operator *(Vector2 a, float b) => new Vector2(a.x * b, a.y * b);
        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);
        public static float Dot(Vector2 a, Vector2 b) => a.x * b.x + a.y * b.y;
    }

    public struct RaycastHit2D { public Vector2 normal; public float distance; }

    public static class Time { public static float fixedDeltaTime = 0.02f; }

    public static class Physics2D { public static void SyncTransforms() { } }

    public static class Mathf
    {
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Abs(float a) => Math.Abs(a);
        public static int RoundToInt(float a) => (int)Math.Round(a);
    }

    public static class Input
    {
        static float Held(string key) => Trial.Keys.Contains(key) ? 1 : 0;
        public static float GetAxisRaw(string axis) => axis == "Horizontal" ? Held("R") - Held("L") : -Held("D");
        public static bool GetButton(string name) => Held("J") > 0;
    }

    public class Transform { public void Translate(Vector2 by) { Trial.Feet += by; } }

    public class MonoBehaviour
    {
        public Transform transform = new Transform();
        public T GetComponent<T>() where T : new() => new T();
    }

    // An ellipse of 0.35 by 0.45, which is a unit circle once the world is stretched.
    public class Collider2D
    {
        static Vector2 Stretched(Vector2 a) => new Vector2(a.x / 0.35f, a.y / 0.45f);

        // From the nearest point of any edge to the circle's centre.
        static Vector2 Clearance(Vector2 feet)
        {
            Vector2 centre = Stretched(feet + Vector2.up * 0.45f);
            return Trial.Edges.Select(edge =>
            {
                Vector2 from = Stretched(edge[0]), along = Stretched(edge[1]) - from;
                float share = Vector2.Dot(centre - from, along) / Vector2.Dot(along, along);
                return centre - (from + along * Math.Min(Math.Max(share, 0), 1));
            }).OrderBy(offset => offset.magnitude).First();
        }

        // By conservative advancement.
        public int Cast(Vector2 direction, RaycastHit2D[] results, float distance)
        {
            if (direction.magnitude == 0) return 0;
            for (float gone = 0; gone <= distance; )
            {
                Vector2 clearance = Clearance(Trial.Feet + direction * gone);
                if (clearance.magnitude < 1.0002f && Vector2.Dot(clearance, Stretched(direction)) < -1e-3f)
                {
                    results[0] = new RaycastHit2D { normal = Stretched(clearance).normalized, distance = gone };
                    return 1;
                }
                gone += Math.Max((clearance.magnitude - 1) * 0.35f, 2e-4f);
            }
            return 0;
        }
    }

    static class Trial
    {
        public static string Keys;
        public static Vector2 Feet;
        public static List<Vector2[]> Edges = new List<Vector2[]>();

        static void Call(Player player, string method) =>
            typeof(Player).GetMethod(method, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(player, null);

        static void Main()
        {
            System.Threading.Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
            foreach (string[] scene in System.IO.File.ReadAllLines("scenes.txt").Select(line => line.Split('|')))
            {
                Edges.Clear();
                foreach (string outline in scene[0].Split(';'))
                {
                    float[] numbers = outline.Split(',').Select(float.Parse).ToArray();
                    Func<int, Vector2> corner = at => new Vector2(numbers[at % numbers.Length], numbers[at % numbers.Length + 1]);
                    for (int at = 0; at < numbers.Length; at += 2) Edges.Add(new[] { corner(at), corner(at + 2) });
                }
                var player = new Player();
                Feet = new Vector2(5, 2.002f);
                Call(player, "Awake");
                if (Math.Abs(Time.fixedDeltaTime * 60 - 1) > 1e-6) throw new Exception("it would run at 50 Hz");
                Console.Write("trace");
                foreach (string keys in scene[1].Split(';'))
                {
                    Keys = keys;
                    Call(player, "FixedUpdate");
                    Console.Write(" {0} {1}", Feet.x, Feet.y);
                }
                Console.WriteLine();
            }
        }
    }
}
