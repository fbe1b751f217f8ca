// Builds a compiled expression: checks the types of operators and functions, and lowers values of
// several words to steps on single words.
#pragma once

#include "compiler/expression/compile.h"

namespace statecast {

/// A mistake whose place is known. It ends the compilation of one expression.
struct PlacedError {
  Place place;
  std::string message;
  std::string within;  ///< The outermost named expression that the place is in, if any.
};

/// Throws NameError for a mistake, which the parser gives a place.
class ExpressionBuilder {
 public:
  using Term = CompiledExpression::Term;

  /// `x in bag where ... by ...`
  struct Loop {
    Term collection;
    Word local = 0;  ///< Holds the index.
    std::vector<std::string> names;
    std::optional<Term> where, by;
    bool could_draw = false;  ///< Outside it.
  };

  /// A variable, or a part of one, that a term reads.
  struct Location {
    const Variable* variable = nullptr;
    std::optional<StepIndex> holder;  ///< Another entity.
    Term whole;                       ///< The variable, or else the element that the term is in.
    std::size_t offset = 0;           ///< Of the term's words in those of `whole`.
    std::optional<StepIndex> index;   ///< Of that element.
    std::vector<StepIndex> key;       ///< The index again, or the key in a map.
    bool has_narrower_namesake = false;
  };

  /// What `in(...)` asks.
  struct StateTest {
    Term term;
    std::size_t prefix = 0;        ///< The bytes that say whose state it is: "room.".
    const State* state = nullptr;  ///< Null if any state of that name will do.
  };

  struct Signature {
    std::string_view name;
    std::string_view parameters;  ///< "value, low, high"
  };
  /// Of every built-in function.
  static std::vector<Signature> signatures();

  ExpressionBuilder(Scope& scope, const Expected& expected)
      : root_(scope), scope_(&scope), may_draw_(expected.may_draw), is_plain_(expected.is_plain) {}

  Ticks tick_rate() const { return scope_->tick_rate(); }

  Term literal(const Constant& constant);
  Term name(std::string_view name);
  StateTest in_state(std::string_view state);
  void note_state(const StateMention& mention) const { root_.note_state(mention); }
  Term unary(std::string_view mark, const Term& operand);
  Term binary(std::string_view mark, const Term& left, const Term& right);
  Term call(std::string_view function, std::span<const Term> arguments);
  /// `path` may have dots in it.
  Term members(Term owner, std::string_view path);
  /// Lists the term among those that explain the expression's value.
  Term remember(Term term, std::string name);

  // conversions.cpp
  Term convert(const Term& term, const Type& type);

  // values.cpp
  /// Throws PlacedError.
  Term read(const Node& node, const std::optional<Type>& type);
  /// `[a, b, c]`: a vector if those are three numbers, and else a list of constants.
  Term brackets(std::span<const Term> items);

  // collections.cpp
  Term subscript(const Term& collection, const Term& key);
  /// Binds the loop's names, until `end_loop`.
  Loop begin_loop(const Term& collection, std::vector<std::string> names);
  void end_loop(const Loop& loop);
  /// Through every element, with the element itself as its `by`.
  Loop plain_loop(const Term& collection);
  /// "any", "sum" and the like.
  Term aggregate(std::string_view function, const Loop& loop);
  /// A step for an action to go through the loop by. It is never folded.
  Term carry(const Loop& loop);
  Term size(const Term& collection);
  bool is_range(const Term& collection) const;
  /// Empty unless the term is a variable, or a part of one.
  std::optional<Location> locate(const Term& term);

  CompiledExpression finish(Term result, std::string source) &&;

 private:
  struct Function;
  static std::span<const Function> functions();

  Term load(const Symbol& symbol, std::optional<StepIndex> subject = {});
  StepIndex ask(PropertyQuery query, std::size_t part, StepIndex subject);
  /// The longest start of a dotted name that means something, and that start's size.
  std::pair<Term, std::size_t> start_of(std::string_view name);
  Term member(const Term& owner, std::string_view name);

  Term equal(const Term& left, const Term& right);
  Term multiply(const Term& left, const Term& right);
  /// `op` is Floor, Ceil or Round.
  Term round(Op op, const Term& number);
  Term power(const Term& base, const Term& exponent);
  Term select(const Term& condition, const Term& yes, const Term& no);
  Term random(const Type& type, const Term& low, const Term& high);
  void require_may_draw(std::string_view function) const;

  /// `op` on two numbers, giving an int if both are ints.
  Term on_numbers(Op op, const Term& left, const Term& right);
  /// `op` on each pair of words; a `right` of one word is paired with each.
  Term on_parts(Op op, const Term& left, const Term& right);
  Term on_float(Op op, const Term& operand, const Type& result) {
    return {result, {step(op, float_of(operand))}};
  }
  StepIndex float_of(const Term& term) { return convert(term, Type::Float).parts[0]; }
  StepIndex truth_of(const Term& term) { return convert(term, Type::Bool).parts[0]; }

  // conversions.cpp
  /// A type that values of both can be converted to, if there is one. Otherwise `left`.
  static Type common_type(const Type& left, const Type& right);
  /// Converts both to their common type.
  std::pair<Term, Term> unify(const Term& left, const Term& right);
  std::optional<Term> convert_name(const Term& term, const Type& type);
  Term convert_text(const Term& term, const Type& type);
  std::optional<Term> convert_record(const Term& term, const Type& type);
  std::optional<Term> convert_collection(const Term& term, const Type& type);
  Constant convert_constant(const Constant& constant, const Type& type);
  /// The entity, or nobody if it is of none of the type's kinds.
  Term narrow(const Term& entity, const Type& type);
  Term has_kind(StepIndex entity, const Name& kind);
  Term as_kind(const Term& entity, const Term& kind);

  // values.cpp
  Term read_scalar(const Node& node, const std::optional<Type>& type);
  Term read_vector(const Node& node);
  Term read_record(const Node& node, const std::optional<Type>& type);
  Term read_collection(const Node& node, const Type& type);
  Term read_key(const Node& entry, const Type& type);
  Term list_of_constants(std::span<const Constant> items);
  std::optional<Constant> constant_of(const Term& term) const;

  // collections.cpp
  Term load_collection(const Symbol& symbol, StepIndex subject);
  Term collection(const Type& type, CollectionSource source, StepIndex a = 0, StepIndex b = 0);
  Term constant_collection(const Type& type, std::shared_ptr<const std::vector<Word>> words);
  const CollectionSource& source_of(const Term& collection) const;
  /// Refuses anything but a list, a map, or a constant vector, which is a list of three.
  Term as_collection(const Term& term);
  Term range(const Term& count);
  /// Its `max`, which for another entity's may depend on the kind.
  Term capacity(const Term& collection);
  Term words_at(const Term& collection, StepIndex index, std::size_t offset, const Type& type);
  Term element(const Term& collection, StepIndex index);
  /// What a loop with one name gives that name: a list's element, or a map's key.
  Term item(const Term& collection, StepIndex index);
  /// The index of a list's element or a map's key, or -1.
  StepIndex find(const Term& collection, const Term& wanted);
  /// If the key is the one that a loop through this very map is at, that loop's index.
  std::optional<StepIndex> loop_index_of(const Term& map, const Term& key) const;
  ExpressionStep step_of(Op op, const Loop& loop);
  StepIndex loop_step(Op op, const Loop& loop);
  Term aggregate_all(std::string_view function, const Term& collection);
  Term row_of(const Term& table, const Term& key);
  Term cell(const Term& row, std::string_view column);
  /// Takes a choice as the row of that key, in the one table that has it and the column.
  std::optional<Term> cell_by_key(const Term& key, std::string_view column);

  // definitions.cpp
  /// `subject` is the entity whose named expression it is, unless that is the scope's own.
  Term expand(const Symbol::Defined& defined, std::span<const Term> arguments,
              std::optional<StepIndex> subject);
  /// Empty unless the entity's kinds have a named expression of that name.
  std::optional<Term> defined_member(const Term& entity, std::string_view name,
                                     std::span<const Term> arguments);

  // format.cpp
  Term format(const Term& pattern);
  void list_patterns(std::span<const StepIndex> parts, std::vector<std::string>& patterns) const;
  Term placeholder(const std::string& source);

  StepIndex constant(Word value, const std::optional<Rational>& exact = {});
  /// Folds operations on constants.
  StepIndex step(Op op, StepIndex a, StepIndex b = 0, StepIndex c = 0);
  StepIndex fold(Op op, StepIndex a, StepIndex b, StepIndex c);
  /// Adds a step that reads a table or a collection, and folds it if it reads only constants.
  StepIndex data_step(const ExpressionStep& step, bool is_float = false);
  StepIndex add(const ExpressionStep& step);
  /// A step that can have many users, and still draws its random numbers only once.
  StepIndex once(StepIndex index);
  Term once(Term term);
  static void check_work(std::size_t work);
  /// Forgets the steps from `first` on.
  void drop_steps(std::size_t first);

  static constexpr Word no_loop = max_word;
  struct Facts {
    std::size_t cost = 0;  ///< Steps run to evaluate it. Parts of a vector may share operands.
    std::size_t work = 0;  ///< The same, with each loop going round as often as it can.
    bool draws = false;
    bool used = false;
    bool is_of_floats = false;      ///< Its arithmetic starts from a float that is not a constant.
    bool varies = false;            ///< It reads the environment.
    bool reads_local = false;       ///< Of an action, or a hoisted step.
    Word outermost_loop = no_loop;  ///< The lowest index local that it reads and does not bind.

    // Of a step that loads a variable, or a collection.
    std::shared_ptr<const Location> location;
    std::size_t part = 0;
    std::size_t capacity = 0;
    const Table* table = nullptr;
    std::shared_ptr<const Symbol> last_seen;  ///< Of a sense's entity: the sense's own position.
    std::vector<StepIndex> key;  ///< Of an index that is the search for this key in a map.
  };

  Scope& root_;
  Scope* scope_;  ///< In a named expression, that expression's.
  bool may_draw_;
  bool is_plain_;
  std::vector<Term> bound_;  ///< The parameters and loop names in scope, innermost last.
  std::vector<const Definition*> expanding_;
  std::optional<StepIndex> subject_;
  Word loops_ = 0;  ///< That enclose what is being built.
  std::size_t steps_built_ = 0;
  std::size_t work_folded_ = 0;
  CompiledExpression expression_;
  std::vector<Facts> facts_{Facts{}};
};

}  // namespace statecast
