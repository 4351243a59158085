package io.praval.internal.boundary;

import java.util.List;

import io.praval.RunCustomizer;
import io.praval.execution.ExecutionObservation;
import io.praval.execution.ObservationRecorder;
import io.praval.internal.telemetry.Gaps;
import io.praval.observation.PravalObservationConvention;

/**
 * The beans that take part in boundaries. They are looked up at first use, because they
 * may themselves be traced.
 *
 * @param recorders get each run's record
 * @param runCustomizers add to each run
 * @param boundaryCustomizers add to any boundary
 * @param conventions replace the default names
 */
public record Extensions(List<ObservationRecorder> recorders, List<RunCustomizer> runCustomizers,
		List<BoundaryCustomizer> boundaryCustomizers, List<PravalObservationConvention> conventions) {

	/** Gives the record to each recorder, whatever the others throw. */
	public void record(ExecutionObservation record, Gaps gaps) {
		for (ObservationRecorder recorder : this.recorders) {
			try {
				recorder.record(record);
			}
			catch (Throwable ex) {
				gaps.fault("recorder_failed", ex);
			}
		}
	}

}
