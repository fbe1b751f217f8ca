#include "content/csv/records.h"

#include <csv.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.h"

namespace statecast::csv {
namespace {

class Splitter {
 public:
  Splitter(char separator, int first_line) : read_{separator}, line_(first_line) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
  }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  ~Splitter() { csv_free(&parser_); }

  /// A line at a time, since libcsv does not say where a record is.
  Records read(std::string_view text) && {
    bool is_whole = true;
    for (; is_whole && !text.empty(); ++line_) {
      const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
      is_whole =
          csv_parse(&parser_, line.data(), line.size(), add_cell, end_record, this) == line.size();
      text.remove_prefix(line.size());
    }
    if (!is_whole || csv_fini(&parser_, add_cell, end_record, this) != 0)
      read_.bad_quote_line = next_.line;
    return std::move(read_);
  }

 private:
  static void add_cell(void* bytes, std::size_t size, void* self) {
    const std::string_view cell{size == 0 ? "" : static_cast<const char*>(bytes), size};
    static_cast<Splitter*>(self)->next_.cells.emplace_back(without_blank_ends(cell));
  }

  static void end_record(int /*terminator*/, void* self) {
    Splitter& splitter = *static_cast<Splitter*>(self);
    Record record = std::exchange(splitter.next_, {splitter.line_ + 1});
    if (!std::ranges::all_of(record.cells, &std::string::empty))
      splitter.read_.records.push_back(std::move(record));
  }

  csv_parser parser_{};
  Records read_;
  int line_;
  Record next_{line_};
};

/// How well a separator fits: the most records that have one width of several cells, and that
/// width.
std::pair<std::size_t, std::size_t> fit_of(const Records& read) {
  std::map<std::size_t, std::size_t> counts;
  std::pair<std::size_t, std::size_t> best;
  for (const Record& record : read.records) {
    const std::size_t width = record.cells.size();
    if (width > 1) best = std::max(best, {++counts[width], width});
  }
  return best;
}

}  // namespace

Records split(std::string_view text) {
  // Excel takes this line as the separator's name.
  if (constexpr std::string_view named = "sep=";
      text.starts_with(named) && text.find('\n') == named.size() + 1)
    return Splitter{text[named.size()], 2}.read(text.substr(named.size() + 2));
  Records best = Splitter{',', 1}.read(text);
  for (const char separator : {';', '\t', '|'}) {
    Records read = Splitter{separator, 1}.read(text);
    if (fit_of(read) > fit_of(best)) best = std::move(read);
  }
  return best;
}

}  // namespace statecast::csv
