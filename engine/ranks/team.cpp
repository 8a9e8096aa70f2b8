#include "engine/ranks/team.hpp"

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/core/errors.hpp"
#include "engine/core/parse_number.hpp"
#include "engine/ranks/slab.hpp"
#include "kernels/gpu_choice.hpp"

namespace spillway {
namespace {

constexpr int order_topic = 0, reply_topic = 1;

Team* present_team = nullptr;
std::atomic<bool> asked_to_stop = false;

extern "C" void note_stop(int /*number*/) {
    asked_to_stop = true;
}

std::vector<Team::Procedure>& procedures() {
    static std::vector<Team::Procedure> enrolled;
    return enrolled;
}

std::optional<int> number_in(const char* variable) {
    const char* text = std::getenv(variable);
    const std::optional<double> number = text != nullptr ? parse_number(text) : std::nullopt;
    return number && *number >= 0 && *number < 1e9 ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

/// What the launcher says: Open MPI's, one that speaks PMI like MPICH's, or Slurm's through PMIx.
RankPlace launched_place() {
    for (const auto& [rank, ranks] : {std::pair{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
                                      {"PMI_RANK", "PMI_SIZE"},
                                      {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"}}) {
        if (number_in(rank) && number_in(ranks) > 1) return {*number_in(rank), *number_in(ranks)};
    }
    return {};
}

}  // namespace

std::span<const int> stop_signals() {
    static constexpr std::array numbers{SIGINT, SIGTERM, SIGUSR1};
    return numbers;
}

RankPlace rank_place() {
    return present_team != nullptr ? present_team->place() : RankPlace();
}

Team::Team() : place_(launched_place()) {
    if (place_.ranks == 1) return;
    post_ = open_post();
    if (post_ && post_->place().ranks == 1) post_.reset();  // each has started an MPI of its own
    if (!post_) {
        if (!leads()) return;
        throw InputError(fmt::format(
            "Spillway was started as {} ranks, but {}. Start it alone, or build it with {}.", place_.ranks,
            mpi_version().empty() ? "was built without MPI" : "by a launcher that " + mpi_version() + " does not know",
            mpi_version().empty() ? "-DSPILLWAY_MPI=ON" : "that launcher's MPI"));
    }
    place_ = post_->place();
    prefer_gpu(place_.rank_on_node);
    present_team = this;
}

Team::~Team() {
    for (int rank = 1; post_ && leads() && rank < place_.ranks; ++rank) post_->send(rank, order_topic, {});
    present_team = nullptr;
}

Team& Team::present() {
    if (present_team == nullptr) throw std::logic_error("There are no other ranks.");
    return *present_team;
}

int Team::enrol(Procedure procedure) {
    procedures().push_back(procedure);
    return static_cast<int>(procedures().size()) - 1;
}

int Team::number_slabs(int count) {
    return std::exchange(slabs_numbered_, slabs_numbered_ + count);
}

Message Team::obey(const Message& order) const {
    std::string error;
    try {
        MessageReader arguments(order);
        Message reply = message_of(Receipt{false, asked_to_stop});
        procedures().at(arguments.take<int>())(arguments, reply);
        return reply;
    } catch (const std::bad_alloc&) {
        error = "Out of memory. Use larger cells, or more machines.";
    } catch (const std::exception& failure) {
        error = failure.what();
    }
    return message_of(Receipt{true}, fmt::format("Rank {} of {} failed. {}", place_.rank, place_.ranks, error));
}

void Team::serve() {
    if (!post_) return;
    for (const int number : stop_signals()) std::signal(number, note_stop);
    for (Message order; !(order = post_->receive(0, order_topic)).empty();) post_->send(0, reply_topic, obey(order));
}

/// An order waits only for what earlier ones have sent, and none follows a failure, so no rank is left waiting.
std::vector<Message> Team::carry_out(std::vector<Order> orders) {
    if (!failure_.empty()) throw std::runtime_error(failure_);
    for (Order& order : orders) {
        if (order.rank != 0) post_->send(order.rank, order_topic, std::move(order.message));
    }
    std::vector<Message> replies;
    replies.reserve(orders.size());
    for (const Order& order : orders) replies.push_back(order.rank == 0 ? obey(order.message) : Message());
    for (std::size_t i = 0; i < orders.size(); ++i) {
        if (orders[i].rank != 0) replies[i] = post_->receive(orders[i].rank, reply_topic);
        MessageReader reply(replies[i]);
        const auto receipt = reply.take<Receipt>();
        if (receipt.has_failed && failure_.empty()) failure_ = reply.take<std::string>();
        if (receipt.is_asked_to_stop) std::raise(SIGTERM);
    }
    if (!failure_.empty()) throw std::runtime_error(failure_);
    return replies;
}

}  // namespace spillway
