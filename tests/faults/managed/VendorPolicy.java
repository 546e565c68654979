import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses topic settings as managed clusters do. The start of the topic's name picks the rules. */
public class VendorPolicy implements CreateTopicPolicy {
    private static final Map<String, Long> MINIMUMS =
        Map.of("segment.bytes", 50L << 20, "segment.ms", 4 * 3_600_000L, "max.compaction.lag.ms", 6 * 3_600_000L);

    public void validate(RequestMetadata topic) {
        topic.configs().forEach((key, value) -> {
            boolean refused = switch (topic.topic().split("-")[0]) {
                case "minimums" -> key.equals("min.cleanable.dirty.ratio")
                    || MINIMUMS.containsKey(key) && Long.parseLong(value) < MINIMUMS.get(key);
                case "serverless" -> !Set.of("cleanup.policy", "retention.ms").contains(key);
                case "uncompacted" -> value.contains("compact");
                default -> false;
            };
            if (refused) {
                throw new PolicyViolationException("Not on this plan");
            }
        });
    }

    public void configure(Map<String, ?> configs) {}

    public void close() {}
}
