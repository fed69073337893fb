// Starts above the largest digit, and strikes out the bases that break an equation.
#include <cstdio>
#include <string>
#include <vector>

using namespace std;

// Numbers are kept as the decimal numbers that they look like.
int rebase(int number, int from, int to) {
    return number == 0 ? 0 : rebase(number / to, from, to) * from + number % to;
}

string result_in(int base, const string &expression) {
    int a, b;
    char sign;
    sscanf(expression.c_str(), "%d %c %d", &a, &sign, &b);
    a = rebase(a, base, 10);
    b = rebase(b, base, 10);
    return to_string(rebase(sign == '+' ? a + b : a - b, 10, base));
}

vector<string> solution(vector<string> expressions) {
    int lowest = 2;
    for (const string &expression : expressions) {
        for (char c : expression) {
            if (c >= '0' + lowest && c <= '9') lowest = c - '0' + 1;
        }
    }
    vector<int> bases;
    for (int base = lowest; base <= 9; base++) {
        bool fits = true;
        for (const string &expression : expressions) {
            string given = expression.substr(expression.rfind(' ') + 1);
            if (given != "X" && given != result_in(base, expression)) fits = false;
        }
        if (fits) bases.push_back(base);
    }
    vector<string> restored;
    for (string expression : expressions) {
        if (expression.back() != 'X') continue;
        string result = result_in(bases[0], expression);
        for (int base : bases) {
            if (result_in(base, expression) != result) result = "?";
        }
        expression.pop_back();
        restored.push_back(expression + result);
    }
    return restored;
}
