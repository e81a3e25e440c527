// Adds up the error counters that lie scattered through a network port's statistics, in the order of a report.
// sizes: fixed
#include "kernel.h"

struct port_stats {
  uint32_t rx_crc, rx_length, rx_packets, rx_overrun, rx_missed, rx_frame, rx_multicast, rx_fifo;
  uint32_t tx_aborted, tx_packets, tx_carrier, tx_fifo, tx_late, tx_broadcast, tx_timeout;
};
uint32_t kernel(const struct port_stats *s);

#if defined(DRIVER)
void drive(int n) {
  struct port_stats *s = INTS(struct port_stats, 1);
  uint32_t total;
  read_only(s);
  TIMED(total = kernel(s));
  KEEP(total);
}
#else
uint32_t kernel(const struct port_stats *s) {
  return s->rx_fifo + s->tx_fifo + s->rx_crc + s->rx_frame + s->tx_carrier + s->rx_length +
         s->tx_timeout + s->rx_missed + s->tx_aborted + s->rx_overrun + s->tx_late;
}
#endif
