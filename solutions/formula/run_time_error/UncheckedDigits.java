import java.util.ArrayList;
import java.util.List;

/** Parses in every base without looking at the digits, so parseInt throws. */
class Solution {
    public String[] solution(String[] expressions) {
        List<Integer> bases = new ArrayList<>(List.of(2, 3, 4, 5, 6, 7, 8, 9));
        for (String e : expressions) {
            if (!e.endsWith("X")) bases.removeIf(base -> !e.split(" ")[4].equals(result(e, base)));
        }
        List<String> restored = new ArrayList<>();
        for (String e : expressions) {
            if (!e.endsWith("X")) continue;
            String first = result(e, bases.get(0));
            boolean agreed = bases.stream().allMatch(base -> result(e, base).equals(first));
            restored.add(e.replace("X", agreed ? first : "?"));
        }
        return restored.toArray(new String[0]);
    }

    private static String result(String expression, int base) {
        String[] parts = expression.split(" ");
        int value = Integer.parseInt(parts[0], base) + Integer.parseInt(parts[1] + parts[2], base);
        return Integer.toString(value, base);
    }
}
