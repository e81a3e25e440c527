// What LLVM's C interface lacks: pass registration, analyses and a few utilities. Nothing is decided here.
// bridge.rs declares the same functions for Rust.

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopPeel.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include <map>

using namespace llvm;

namespace lanewise {

struct Text {
  const char *data;
  size_t size;
  operator StringRef() const { return {data, size}; }
};
Text text(StringRef string) { return {string.data(), string.size()}; }

struct Host {
  PassBuilder *builder;
  FunctionAnalysisManager *manager;
};

// Private copies, so that our queries leave no trace in the caches that later passes read.
struct Analyses {
  Function &function;
  TargetLibraryInfo &library;
  AAResults &aliases;
  DominatorTree dominators{function};
  LoopInfo loops{dominators};
  SmallVector<Loop *, 4> preorder = loops.getLoopsInPreorder();
  AssumptionCache assumptions{function};
  std::optional<ScalarEvolution> lazyEvolution = {};
  std::optional<BranchProbabilityInfo> lazyBranches = {};
  std::optional<BlockFrequencyInfo> lazyFrequencies = {};
  std::map<Loop *, ScalarEvolution::LoopGuards> guards = {};

  ScalarEvolution &evolution() {
    return lazyEvolution ? *lazyEvolution : lazyEvolution.emplace(function, library, assumptions, dominators, loops);
  }
  BranchProbabilityInfo &branches() {
    return lazyBranches ? *lazyBranches : lazyBranches.emplace(function, loops, &library, &dominators);
  }
  BlockFrequencyInfo &frequencies() {
    return lazyFrequencies ? *lazyFrequencies : lazyFrequencies.emplace(function, branches(), loops);
  }
};

} // namespace lanewise

using namespace lanewise;

extern "C" {
// LLVM 16 was the first to have it.
__attribute__((weak)) void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch);
bool lanewise_fits_host();
bool lanewise_has_pass(Text name);
bool lanewise_runs_at(unsigned speed, unsigned size);
bool lanewise_run(Text name, Text pipeline, Function *function, Host *host);
}

namespace {

cl::opt<std::string> *Options =
    lanewise_fits_host() ? new cl::opt<std::string>("lanewise", cl::desc("Options of the Lanewise plugin, separated by commas")) : nullptr;

struct LanewisePass : PassInfoMixin<LanewisePass> {
  PassBuilder *builder;
  std::string which;
  // LLVM's own passes around ours, printed: the only trace of -fno-vectorize.
  std::shared_ptr<std::string> pipeline;

  LanewisePass(PassBuilder &builder, StringRef which, std::shared_ptr<std::string> pipeline)
      : builder(&builder), which(which), pipeline(pipeline) {}
  static StringRef name() { return "LanewisePass"; }
  void printPipeline(raw_ostream &out, function_ref<StringRef(StringRef)>) { out << which; }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &manager) {
    Host host{builder, &manager};
    bool changed = lanewise_run(text(which), text(*pipeline), &function, &host);
    return changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

template <class Remark> void remark(const char *pass, Text name, Text message, DebugLoc where, BasicBlock *block) {
  OptimizationRemarkEmitter(block->getParent(), nullptr).emit([&] {
    return Remark(pass, name, where, block) << StringRef(message);
  });
}

} // namespace

extern "C" {

void lanewise_register(PassBuilder &builder) {
  builder.registerPipelineParsingCallback(
      [&](StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (!lanewise_has_pass(text(name)))
          return false;
        passes.addPass(LanewisePass(builder, name, std::make_shared<std::string>()));
        return true;
      });
  auto pipeline = std::make_shared<std::string>();
  builder.registerVectorizerStartEPCallback([&builder, pipeline](FunctionPassManager &passes, OptimizationLevel level) {
    if (!lanewise_runs_at(level.getSpeedupLevel(), level.getSizeLevel()))
      return;
    // LLVM's next loop pass starts with these two anyway.
    cantFail(builder.parsePassPipeline(passes, "loop-simplify,lcssa"));
    passes.addPass(LanewisePass(builder, "lanewise-start", pipeline));
  });
  builder.registerVectorizerEndEPCallback([&builder, pipeline](FunctionPassManager &passes, OptimizationLevel level) {
    if (!lanewise_runs_at(level.getSpeedupLevel(), level.getSizeLevel()))
      return;
    raw_string_ostream out(*pipeline);
    passes.printPipeline(out, [](StringRef name) { return name; });
    passes.addPass(LanewisePass(builder, "lanewise-end", pipeline));
  });
}

// Zero if it is too old to tell.
unsigned lanewise_host_major() {
  unsigned major = 0;
  if (LLVMGetVersion)
    LLVMGetVersion(&major, nullptr, nullptr);
  return major;
}

Text lanewise_options() { return text(*Options); }

void lanewise_run_passes(Host *host, Function *function, Text pipeline) {
  FunctionPassManager passes;
  cantFail(host->builder->parsePassPipeline(passes, pipeline));
  host->manager->invalidate(*function, PreservedAnalyses::none());
  passes.run(*function, *host->manager);
}

// Bit i is set if the core and its feature string imply wanted[i].
uint64_t lanewise_features(Text triple, Text cpu, Text features, const Text *wanted, size_t count) {
  std::string error;
  Triple parsed{StringRef(triple)};
  const Target *target = TargetRegistry::lookupTarget(parsed, error);
  std::unique_ptr<MCSubtargetInfo> core(target ? target->createMCSubtargetInfo(parsed, cpu, features) : nullptr);
  uint64_t present = 0;
  for (size_t i = 0; core && i < count; i++)
    present |= uint64_t(core->checkFeatures(wanted[i])) << i;
  return present;
}

DILocation *lanewise_location(Instruction *at, Loop *loop) { return loop ? loop->getStartLoc() : at->getDebugLoc(); }

void lanewise_remark(bool passed, const char *pass, Text name, Text message, Instruction *at, DILocation *where) {
  (passed ? remark<OptimizationRemark> : remark<OptimizationRemarkMissed>)(pass, name, message, where, at->getParent());
}

// Valid until the next call on this thread.
Text lanewise_demangle(Text name) {
  thread_local std::string plain;
  return text(plain = demangle(StringRef(name)));
}

void lanewise_diagnose(Function *function, bool error, Text message) {
  function->getContext().diagnose(DiagnosticInfoGeneric(Twine(StringRef(message)), error ? DS_Error : DS_Warning));
}

// Whether a profile saw no call of it.
bool lanewise_never_ran(Function *function) { return function->getEntryCount() && !function->getEntryCount()->getCount(); }

bool lanewise_is_broken(Function *function) { return verifyFunction(*function, &errs()); }

// ---- Analyses ----

Analyses *lanewise_analyses_new(Host *host, Function *function) {
  return new Analyses{*function, host->manager->getResult<TargetLibraryAnalysis>(*function),
                      host->manager->getResult<AAManager>(*function)};
}
void lanewise_analyses_free(Analyses *analyses) { delete analyses; }

Loop *const *lanewise_loops(Analyses *analyses, size_t *count) {
  *count = analyses->preorder.size();
  return analyses->preorder.data();
}
Loop *lanewise_loop_of(Analyses *analyses, BasicBlock *block) { return analyses->loops.getLoopFor(block); }
Loop *lanewise_loop_parent(Loop *loop) { return loop->getParentLoop(); }
bool lanewise_loop_contains(Loop *loop, BasicBlock *block) { return loop->contains(block); }
BasicBlock *lanewise_loop_latch(Loop *loop) { return loop->getLoopLatch(); }
BasicBlock *const *lanewise_loop_blocks(Loop *loop, size_t *count) {
  *count = loop->getNumBlocks();
  return loop->getBlocks().data();
}
bool lanewise_loop_is_canonical(Analyses *analyses, Loop *loop) {
  return loop->isLoopSimplifyForm() && loop->isLCSSAForm(analyses->dominators);
}
unsigned lanewise_loop_max_trips(Analyses *analyses, Loop *loop) {
  return analyses->evolution().getSmallConstantMaxTripCount(loop);
}
bool lanewise_loop_is_finite(Analyses *analyses, Loop *loop) {
  return analyses->evolution().hasLoopInvariantBackedgeTakenCount(loop);
}
bool lanewise_loop_is_parallel(Loop *loop) { return loop->isAnnotatedParallel(); }
unsigned lanewise_loop_profiled_trips(Loop *loop) { return getLoopEstimatedTripCount(loop).value_or(0); }
bool lanewise_loop_attribute(Loop *loop, Text name, int64_t *value) {
  MDNode *option = findOptionMDForLoop(loop, name);
  auto *number = option && option->getNumOperands() > 1 ? mdconst::dyn_extract<ConstantInt>(option->getOperand(1)) : nullptr;
  *value = number ? number->getZExtValue() : 1;
  return option;
}

unsigned lanewise_loop_level(Analyses *analyses, Loop *loop) { return analyses->dominators[loop->getHeader()]->getLevel(); }
bool lanewise_is_reachable(Analyses *analyses, BasicBlock *block) { return analyses->dominators.isReachableFromEntry(block); }

float lanewise_block_frequency(Analyses *analyses, BasicBlock *block) {
  BlockFrequencyInfo &frequencies = analyses->frequencies();
  return float(frequencies.getBlockFreq(block).getFrequency()) / float(frequencies.getEntryFreq().getFrequency());
}

float lanewise_edge_probability(Analyses *analyses, BasicBlock *from, BasicBlock *to) {
  return float(analyses->branches().getEdgeProbability(from, to).getNumerator()) / BranchProbability::getDenominator();
}

// With a loop, the range that the tests on the way to it leave.
void lanewise_signed_range(Analyses *analyses, Value *value, Loop *loop, int64_t *low, int64_t *high) {
  ScalarEvolution &evolution = analyses->evolution();
  const SCEV *expression = evolution.getSCEV(value);
  ConstantRange range = evolution.getSignedRange(expression);
  if (loop) {
    auto guards = analyses->guards.find(loop);
    if (guards == analyses->guards.end())
      guards = analyses->guards.emplace(loop, ScalarEvolution::LoopGuards::collect(loop, evolution)).first;
    range = range.intersectWith(evolution.getSignedRange(evolution.applyLoopGuards(expression, guards->second)), ConstantRange::Signed);
  }
  *low = range.getSignedMin().getSExtValue(), *high = range.getSignedMax().getSExtValue();
}

// Whether two accesses may touch the same byte in any two iterations. Alias scopes count only if `scoped`.
bool lanewise_may_alias(Analyses *analyses, Instruction *first, Instruction *second, bool scoped) {
  auto locations = [&](Instruction *access) {
    AAMDNodes facts = access->getAAMetadata();
    if (!scoped)
      facts.Scope = facts.NoAlias = nullptr;
    SmallVector<const Value *> objects;
    getUnderlyingObjects(getLoadStorePointerOperand(access), objects);
    return map_to_vector(objects, [&](const Value *object) { return MemoryLocation::getBeforeOrAfter(object, facts); });
  };
  BatchAAResults batch(analyses->aliases);
  batch.enableCrossIterationMode();
  auto others = locations(second);
  return any_of(locations(first), [&](auto &one) {
    return any_of(others, [&](auto &other) { return !batch.isNoAlias(one, other); });
  });
}

// Bit 0: `instruction` may read what `access` touches. Bit 1: it may write it.
unsigned lanewise_effect_on(Analyses *analyses, Instruction *instruction, Instruction *access) {
  return unsigned(analyses->aliases.getModRefInfo(instruction, MemoryLocation::get(access)));
}

bool lanewise_always_continues(Instruction *instruction) { return isGuaranteedToTransferExecutionToSuccessor(instruction); }
bool lanewise_touches_memory(Instruction *instruction) { return instruction->mayReadOrWriteMemory(); }

// How many bytes from `pointer` on can be read for as long as the function runs.
uint64_t lanewise_readable_bytes(Function *function, Value *pointer) {
  bool mayBeNull, mayBeFreed;
  uint64_t bytes = pointer->getPointerDereferenceableBytes(function->getDataLayout(), mayBeNull, mayBeFreed);
  return mayBeNull || mayBeFreed ? 0 : bytes;
}

// ---- Instructions ----

// A getelementptr as its pointer plus `*constant` plus indices times scales. Returns their number, or -1.
int lanewise_offsets(Function *function, GEPOperator *gep, int64_t *constant, Value **indices, int64_t *scales) {
  SmallMapVector<Value *, APInt, 4> variable;
  APInt fixed(64, 0);
  if (!gep->collectOffset(function->getDataLayout(), 64, variable, fixed))
    return -1;
  *constant = fixed.getSExtValue();
  for (auto &[index, scale] : variable)
    *indices++ = index, *scales++ = scale.getSExtValue();
  return variable.size();
}

bool lanewise_constant_bits(Value *value, uint64_t *bits) {
  auto *real = dyn_cast<ConstantFP>(value);
  auto *integer = dyn_cast<ConstantInt>(value);
  if (value->getType()->isVectorTy() || (!real && !integer))
    return false;
  APInt all = real ? real->getValueAPF().bitcastToAPInt() : integer->getValue();
  *bits = all.getLimitedValue();
  return all.isIntN(64);
}

// What a load of `type` from a constant global gives at `offset`; null if that is not known.
Constant *lanewise_constant_at(Function *function, Value *global, Type *type, int64_t offset) {
  auto *pointer = dyn_cast<GlobalVariable>(global);
  return pointer ? ConstantFoldLoadFromConstPtr(pointer, type, APInt(64, offset, true), function->getDataLayout()) : nullptr;
}

bool lanewise_has_no_wrap(Instruction *instruction, bool isSigned) {
  if (isa<OverflowingBinaryOperator, TruncInst>(instruction))
    return isSigned ? instruction->hasNoSignedWrap() : instruction->hasNoUnsignedWrap();
  auto *disjoint = dyn_cast<PossiblyDisjointInst>(instruction);
  return disjoint ? disjoint->isDisjoint() : isa<PossiblyNonNegInst>(instruction) && instruction->hasNonNeg();
}

Value *lanewise_call(IRBuilder<> *builder, Text name, Type *result, Value **arguments, size_t count) {
  return builder->CreateIntrinsic(result, Intrinsic::lookupIntrinsicID(name), {arguments, count});
}

// Gives `merged` the alias facts that all of `parts` have.
void lanewise_merge_alias_facts(Instruction *merged, Instruction **parts, size_t count, bool scoped) {
  AAMDNodes facts = parts[0]->getAAMetadata();
  for (size_t i = 1; i < count; i++)
    facts = facts.merge(parts[i]->getAAMetadata());
  facts.TBAAStruct = nullptr;
  if (!scoped)
    facts.Scope = facts.NoAlias = nullptr;
  merged->setAAMetadata(facts);
}

// Gives the loop that `latch` closes the properties of `like`'s loop, less those about vectorization, plus `added`.
void lanewise_tag_loop(Instruction *latch, Instruction *like, Metadata **added, size_t count, bool keepHints) {
  SmallVector<MDNode *> nodes;
  for (size_t i = 0; i < count; i++)
    nodes.push_back(cast<MDNode>(added[i]));
  SmallVector<StringRef> removed;
  if (!keepHints)
    removed = {"llvm.loop.vectorize.", "llvm.loop.interleave.", "llvm.loop.parallel_accesses"};
  MDNode *old = like->getMetadata(LLVMContext::MD_loop);
  latch->setMetadata(LLVMContext::MD_loop, makePostTransformationMetadata(latch->getContext(), old, removed, nodes));
}

// Copies the first `count` iterations in front of the loop, and keeps the analyses up to date.
void lanewise_peel(Analyses *analyses, Loop *loop, unsigned count) {
  ValueToValueMapTy copies;
  if (canPeel(loop))
    peelLoop(loop, count, false, &analyses->loops, &analyses->evolution(), analyses->dominators, &analyses->assumptions, true, copies);
}

// Makes the phis of `block` name `to` where they name `from`.
void lanewise_rename_predecessor(BasicBlock *block, BasicBlock *from, BasicBlock *to) { block->replacePhiUsesWith(from, to); }
void lanewise_forget_predecessor(BasicBlock *block, BasicBlock *from) { block->removePredecessor(from, true); }
BasicBlock *lanewise_split_before(Instruction *first) { return first->getParent()->splitBasicBlock(first); }
void lanewise_delete_unreachable(Function *function) { EliminateUnreachableBlocks(*function, nullptr, true); }
void lanewise_erase_with_operands(Instruction *instruction) {
  SmallVector<WeakTrackingVH> operands(instruction->value_op_begin(), instruction->value_op_end());
  instruction->eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(operands);
}
}
