import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Lets the library parse each seven marks in base 2. */
public class Radix {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        char[] word = new char[Integer.parseInt(in.readLine())];
        String bits = in.readLine().replace('#', '1').replace('*', '0');
        for (int i = 0; i < word.length; i++) {
            word[i] = (char) Integer.parseInt(bits, 7 * i, 7 * i + 7, 2);
        }
        System.out.println(word);
    }
}
