C     Elimination, sorting and formatted output.
      PROGRAM MIXED
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      PARAMETER (N = 20)
      DIMENSION A(N, N), B(N)
      CHARACTER*20 TITLE
      COMMON /STATE/ STEPS, LIMIT
      DATA TITLE /'RESIDUALS'/
      DO 20 I = 1, N
        B(I) = SIN(DBLE(I)) ** 2
        DO 10 J = 1, N
          A(I, J) = 1.0D0 / (I + J - 1) + MAX(0, 1 - ABS(I - J))
   10   CONTINUE
   20 CONTINUE
      CALL SOLVE(A, B, N)
      WRITE (*, 30) TITLE(1:9) // ':', (B(I), I = 1, N)
   30 FORMAT (1X, A, / (5F12.5))
      END
      SUBROUTINE SOLVE(A, B, N)
      DOUBLE PRECISION A(N, N), B(N), T
      DO 30 K = 1, N - 1
        IF (ABS(A(K, K)) .LT. 1.0D-12 .OR. N .GT. 99) GOTO 50
        DO 20 I = K + 1, N
          T = A(I, K) / A(K, K)
          B(I) = B(I) - T * B(K)
          DO 10 J = K, N
   10       A(I, J) = A(I, J) - T * A(K, J)
   20   CONTINUE
   30 CONTINUE
      DO 40 K = N, 1, -1
        IF (K .LT. N) THEN
          B(K) = (B(K) - A(K, K + 1) * B(K + 1)) / A(K, K)
        ELSE
          B(K) = B(K) / A(K, K)
        END IF
   40 CONTINUE
   50 RETURN
      END
