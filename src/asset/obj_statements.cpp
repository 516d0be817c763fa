// The lines of OBJ and MTL files, as tools and people write them.
#define TINYOBJLOADER_IMPLEMENTATION
#include "asset/obj.h"

namespace {

constexpr const char *BLANKS = " \t\f\v";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(BLANKS)));
  return text.substr(0, text.find_last_not_of(BLANKS) + 1);
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

} // namespace

bool is_number(std::string_view word) {
  constexpr size_t LONGEST_EXPONENT = 4;
  size_t at = 0;
  auto skip = [&](char one, char other) {
    bool is_there = at < word.size() && (word[at] == one || word[at] == other);
    at += is_there;
    return is_there;
  };
  auto skip_digits = [&] {
    size_t start = at;
    while (at < word.size() && is_digit(word[at])) at++;
    return at - start;
  };
  skip('+', '-');
  size_t digits = skip_digits();
  if (skip('.', '.')) digits += skip_digits();
  if (skip('e', 'E')) {
    skip('+', '-');
    size_t exponent = skip_digits();
    if (exponent == 0 || exponent > LONGEST_EXPONENT) return false;
  }
  return digits > 0 && at == word.size();
}

std::string unquoted(const std::string &name) {
  bool is_quoted = name.size() > 2 && name.front() == '"' && name.back() == '"';
  return is_quoted ? name.substr(1, name.size() - 2) : name;
}

Statements::Statements(Reading &of, const char *path) : reading(of), place{path, 0, 0} {
  reading.read(path, &text);
  text_decode(&text);
  unread = text.view().substr(0, text.view().find_last_not_of('\0') + 1);
  stream.exceptions(std::ios::badbit); // Or it would swallow a Refusal.
}

void Statements::refuse(const std::string &message) const { reading.refuse_at(place, message); }

// A backslash at the end of a line continues it.
void Statements::take_statement() {
  statement.clear();
  place.line = lines_read + 1;
  for (bool goes_on = true; goes_on && !unread.empty(); lines_read++) {
    size_t end = 0;
    while (end < unread.size() && unread[end] != '\n' && unread[end] != '\r') end++;
    std::string_view line = trimmed(unread.substr(0, end));
    unread.remove_prefix(std::min(unread.size(), end + (unread.substr(end, 2) == "\r\n" ? 2 : 1)));
    if (line.find('\0') != std::string_view::npos) refuse(ZERO_BYTE_MESSAGE);
    goes_on = !line.empty() && line.back() == '\\' && line.front() != '#';
    statement += line;
    if (goes_on) statement.back() = ' ';
  }
  std::string_view whole = trimmed(statement);
  size_t gap = std::min(whole.size(), whole.find_first_of(BLANKS));
  keyword = whole.substr(0, gap);
  rest = trimmed(whole.substr(gap));
}

Statements::int_type Statements::underflow() {
  for (keyword.clear(); keyword.empty();) {
    if (unread.empty()) return traits_type::eof();
    take_statement();
    // Such as a no-break space, which would make the whole statement an unknown one.
    for (size_t at = 0; at < std::min<size_t>(keyword.size(), 3) && keyword[0] != '#'; at++)
      if (const char *why = text_explain_lookalike(&keyword[at])) refuse(why);
    tidy();
  }
  statement.assign(keyword).append(" ").append(rest).append("\n");
  setg(statement.data(), statement.data(), statement.data() + statement.size());
  return traits_type::to_int_type(statement[0]);
}

void Statements::drop_comment() { rest.erase(std::min(rest.size(), rest.find('#'))); }

const std::vector<std::string_view> &Statements::numbers(size_t least) {
  drop_comment();
  for (size_t at = 0; at < rest.size(); at++) {
    if (rest[at] == '\t') rest[at] = ' ';
    if (rest[at] == ',') rest[at] = is_digit(rest[at + 1]) ? '.' : ' ';
  }
  words.clear();
  for (std::string_view left = trimmed(rest); !left.empty();) {
    words.push_back(left.substr(0, left.find(' ')));
    left = trimmed(left.substr(words.back().size()));
  }
  if (words.size() < least)
    refuse("\"" + keyword + "\" needs " + std::to_string(least) + " numbers, with spaces between");
  return words;
}
